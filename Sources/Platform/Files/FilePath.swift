/// A path in the file system.
///
/// Paths are split and compared as bytes: Swift's strings would join a slash with an accent after it, and would
/// take two spellings of "é" for one file.
package struct FilePath: Hashable, Comparable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
  package let string: String

  package init(_ string: String) { self.string = string }
  package init(stringLiteral string: String) { self.string = string }

  package var description: String { string }
  package var isAbsolute: Bool { string.utf8.first == Self.separator }
  package var components: [String] {
    string.utf8.split(separator: Self.separator).map { String(decoding: $0, as: UTF8.self) }
  }

  /// The last component.
  package var name: String {
    guard let slash = string.utf8.lastIndex(of: Self.separator) else { return string }
    let start = string.utf8.index(after: slash)
    return String(decoding: string.utf8[start...], as: UTF8.self)
  }

  /// The name without its extension.
  package var stem: String {
    let name = name.utf8
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")), dot != name.startIndex else { return String(name) }
    return String(decoding: name[..<dot], as: UTF8.self)
  }

  package var parent: FilePath {
    guard let slash = string.utf8.lastIndex(of: Self.separator) else { return "." }
    if slash == string.startIndex { return "/" }
    return FilePath(String(decoding: string.utf8[..<slash], as: UTF8.self))
  }

  /// `path` as seen from this folder. An absolute `path` stands as it is.
  package static func / (folder: FilePath, path: FilePath) -> FilePath {
    if path.isAbsolute { return path }
    let endsInSlash = folder.string.utf8.last == separator
    return FilePath(folder.string + (endsInSlash ? "" : "/") + path.string)
  }

  package func appending(_ name: String) -> FilePath { self / FilePath(name) }

  /// The rest of this path below `folder`, or nil if it does not lie there.
  package func relative(to folder: FilePath) -> FilePath? {
    let prefix = (folder / "").string.utf8
    guard string.utf8.starts(with: prefix) else { return nil }
    return FilePath(String(decoding: string.utf8.dropFirst(prefix.count), as: UTF8.self))
  }

  /// The way to this path from a folder, which may go upwards. Both must be absolute and resolved.
  package func path(from folder: FilePath) -> FilePath {
    let shared = zip(components, folder.components).prefix { $0.utf8.elementsEqual($1.utf8) }.count
    let upwards = Array(repeating: "..", count: folder.components.count - shared)
    return FilePath((upwards + components.dropFirst(shared)).joined(separator: "/"))
  }

  package func isInside(_ folder: FilePath) -> Bool { self == folder || relative(to: folder) != nil }

  /// The path with links and dots resolved, as far as it exists.
  package var resolved: FilePath {
    guard let real = realpath(string, nil) else {
      if parent == self { return self }
      return parent.resolved.appending(name)
    }
    defer { free(real) }
    return FilePath(String(cString: real))
  }

  package static func == (left: FilePath, right: FilePath) -> Bool {
    strcmp(left.string, right.string) == 0 && left.string.utf8.count == right.string.utf8.count
  }

  package static func < (left: FilePath, right: FilePath) -> Bool { strcmp(left.string, right.string) < 0 }

  package func hash(into hasher: inout Hasher) {
    var string = string
    string.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }

  private static let separator = UInt8(ascii: "/")
}
