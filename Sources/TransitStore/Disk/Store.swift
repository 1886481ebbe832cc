import Platform
import TransitModel

/// A tracker's files on disk. Nothing under `.transit/` is reached through a symbolic link.
package struct Store: Sendable {
  /// A file as it was read.
  package struct Source: Sendable {
    package let path: String
    /// Nil if the file could not be read. `document` then says why.
    package let bytes: [UInt8]?
    package let document: Document
    package let modified: Timestamp

    /// The source for a write to a file that does not exist.
    package static func missing(_ path: String) -> Source {
      Source(path: path, bytes: nil, document: Document([]), modified: Timestamp(seconds: 0))
    }
  }

  /// The root of the work tree.
  package let root: FilePath
  /// `transit/` in the work tree's own git directory.
  package let localFolder: FilePath
  /// `transit/` in the git directory that all work trees share.
  package let sharedFolder: FilePath
  package let files: FileSystem

  package init(root: FilePath, gitDirectory: FilePath, commonDirectory: FilePath, files: FileSystem) {
    self.root = root
    localFolder = Self.localFolder(in: gitDirectory)
    sharedFolder = Self.localFolder(in: commonDirectory)
    self.files = files
  }

  /// Where Transit keeps its own state in a git directory.
  package static func localFolder(in gitDirectory: FilePath) -> FilePath { gitDirectory / "transit" }

  /// Whether the work tree has a `.transit/`. Throws if that is a link or a file.
  package func exists() throws -> Bool { try isFolder(Layout.root) }

  package func config() throws -> TrackerConfig {
    guard let source = try read(Layout.config) else { return try TrackerConfig([]) }
    guard let bytes = source.bytes else {
      throw TransitError(FieldReader(source.document, path: source.path).problems[0])
    }
    return try TrackerConfig(bytes)
  }

  /// Nil if there is no such file. One that cannot be read is a document with a defect, so that it affects no other.
  package func read(_ path: String) throws -> Source? {
    try isFolder(FilePath(path).parent.string) ? readInCheckedFolder(path) : nil
  }

  /// Every file of a kind in a folder and below it, by path, and a problem for each link that was not followed.
  package func scan(_ kind: Layout.Kind, in folder: String? = nil) throws -> (sources: [Source], skipped: [Problem]) {
    guard try isFolder(folder ?? kind.folder) else { return ([], []) }
    let (paths, skipped, _) = try list(kind, in: folder ?? kind.folder) { _ in false }
    return (
      try paths.map { FilePath($0) }.sorted().parallelMap { try readListed($0.string) }.compactMap(\.self), skipped
    )
  }

  /// The paths of the files of a kind in a folder and below it, in no order, but for those that `isKnown` accepts.
  func list(_ kind: Layout.Kind, in top: String, omitting isKnown: (UnsafeRawBufferPointer) -> Bool) throws -> (
    paths: [String], skipped: [Problem], isFlat: Bool
  ) {
    var (paths, skipped, folders, isFlat) = ([String](), [Problem](), [top], true)
    while let folder = folders.popLast() {
      let entries: [FileSystem.Entry]
      do {
        var path = Array((folder + "/").utf8)
        let length = path.count
        entries = try files.entries(of: root.appending(folder)) { name in
          path.replaceSubrange(length..., with: name)
          return path.withUnsafeBytes(isKnown)
        }
      } catch {
        guard error.isForbidden else { throw error }
        skipped.append(Problem(path: folder, cause: "The folder cannot be read.", fix: "Check its permissions."))
        continue
      }
      let holdsKind = Layout.kind(of: folder + "/a.md") == kind
      for entry in entries where !Layout.isHidden(entry.name) {
        let path = folder + "/" + entry.name
        if entry.kind == .folder {
          folders.append(path)
          isFlat = false
        } else if entry.kind == .symbolicLink {
          skipped.append(Self.linkProblem(at: path))
        } else if holdsKind, Layout.isRead(entry.name) {
          paths.append(path)
        } else if Layout.isMisnamed(entry.name) {
          skipped.append(Problem(path: path, cause: "Only files that end in .md are read.", fix: "Rename it."))
        }
      }
    }
    return (paths, skipped.sorted { $0.path < $1.path }, isFlat)
  }

  /// A name that is not UTF-8 has lost bytes on its way into a string, and so leads nowhere.
  func readListed(_ path: String) throws -> Source? {
    try readInCheckedFolder(path)
      ?? (path.unicodeScalars.contains("\u{FFFD}")
        ? unreadable(path, "Its name is not UTF-8.", fix: "Rename it.") : nil)
  }

  /// Whether a folder exists. Throws if it, or one above it, is a link or a file.
  func isFolder(_ path: String) throws -> Bool {
    var reached: [String] = []
    for component in FilePath(path).components {
      reached.append(component)
      let current = reached.joined(separator: "/")
      guard reached[0] == Layout.root, component != ".." else {
        throw TransitError(.invalidInput, "\(path) is outside \(Layout.root)/.", fix: "Name a file of the tracker.")
      }
      switch try files.status(of: root.appending(current))?.kind {
      case nil: return false
      case .folder: continue
      case .symbolicLink: throw TransitError(Self.linkProblem(at: current))
      case .file, .other:
        throw TransitError(.invalidFile, "\(current) is not a folder.", fix: "Move it out of the way.")
      }
    }
    return true
  }

  private func readInCheckedFolder(_ path: String) throws -> Source? {
    do {
      switch try files.contents(of: root.appending(path), limit: Limits.fileBytes) {
      case .missing:
        return nil
      case .bytes(let bytes, let status):
        return Source(
          path: path, bytes: bytes, document: Document(bytes), modified: Timestamp(milliseconds: status.modified))
      case .tooLarge(let status):
        return Source(path: path, bytes: nil, document: .tooLarge, modified: Timestamp(milliseconds: status.modified))
      case .notAFile:
        return unreadable(path, "It is not a regular file.", fix: "Put a regular file in its place.")
      }
    } catch {
      guard error.isForbidden else { throw error }
      return unreadable(path, "It cannot be read: \(error.reason).", fix: "Check its permissions.")
    }
  }

  private func unreadable(_ path: String, _ cause: String, fix: String) -> Source {
    Source(path: path, bytes: nil, document: Document(unreadable: cause, fix: fix), modified: Timestamp(seconds: 0))
  }

  private static func linkProblem(at path: String) -> Problem {
    Problem(
      path: path, cause: "This is a symbolic link, and Transit follows none.",
      fix: "Put the real file or folder here, or share a tracker with `transit link`.")
  }
}
