import JSONText
import Platform
import TransitKit
import TransitStore
import UnicodeText

/// What is to be imported: a text or a folder.
package struct ImportSource {
  /// What the user called it.
  let name: String
  /// Nil for standard input.
  let path: FilePath?
  /// UTF-8 with LF line ends and no byte order mark. Empty for a folder.
  let bytes: [UInt8]
  private(set) var isFolder = false
  private(set) var files = FileSystem()

  /// Reads a file, or with `-` standard input. A folder is read later.
  package init(reading argument: String, in surroundings: Surroundings) throws {
    let path = argument == "-" ? nil : surroundings.directory.appending(argument)
    let kind = try path.map { try surroundings.files.status(of: $0.resolved)?.kind }
    let name = path == nil ? "Standard input" : argument
    guard kind != .some(nil) else {
      throw TransitError(
        .invalidInput, "There is no file or folder \(argument.quoted).", fix: "Name an export, or - for standard input."
      )
    }
    let limit = Limits.importBytes
    let raw =
      try kind == .folder
      ? [] : path.map { try surroundings.files.readStream($0, limit: limit) } ?? StandardStream.input.read(limit: limit)
    guard let raw else {
      throw TransitError(.invalidInput, "\(name) is larger than \(limit >> 20) MiB.", fix: "Export it in parts.")
    }
    try self.init(raw, name: name, path: path)
    (isFolder, files) = (kind == .folder, surroundings.files)
  }

  init(_ raw: [UInt8], name: String, path: FilePath? = nil) throws(TransitError) {
    let fix = "Save it as text in UTF-8; Excel calls that \"CSV UTF-8\". Nothing was imported."
    guard let text = Document.unicodeText(raw) else {
      let line = raw.split(separator: 0x0A, omittingEmptySubsequences: false).firstIndex {
        String(validating: $0, as: UTF8.self) == nil
      }
      throw TransitError(
        .invalidInput, "\(name):\((line ?? 0) + 1): This is neither UTF-8 nor whole UTF-16 with a byte order mark.",
        fix: fix)
    }
    (self.name, self.path, bytes) = (name, path, Array(text.withLineFeeds.utf8))
    if let zero = bytes.firstIndex(of: 0) {
      throw TransitError(
        .invalidInput, "\(place(line: bytes[..<zero].count { $0 == 0x0A } + 1)): This has a NUL byte, and is not text.",
        fix: fix)
    }
  }

  var lines: [String] {
    bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map { String(decoding: $0, as: UTF8.self) }
  }

  var startsLikeJSON: Bool {
    ["{\"", "[{"].contains { $0.utf8.elementsEqual(bytes.lazy.filter { $0 > 0x20 }.prefix(2)) }
      || bytes.starts(with: "[[{".utf8)
  }

  func place(line: Int) -> String { "\(name):\(line)" }

  /// The JSON values in the text. An array at the top stands for its items, and so does an array of arrays.
  func jsonItems() throws(TransitError) -> [(value: JSON, place: String)] {
    let values: [(value: JSON, line: Int)]
    do {
      values = try JSONParser(bytes, maximumDepth: Limits.nesting).values()
    } catch {
      throw .refusal(at: name, "This is not whole JSON. \(error)", fix: "Export it again.")
    }
    return values.flatMap { value, line in
      value.items.map {
        $0.flatMap { $0.items ?? [$0] }.enumerated().map { ($1, "\(place(line: line)), item \($0 + 1)") }
      } ?? [(value, place(line: line))]
    }
  }
}

extension TransitError {
  /// Input that cannot be imported.
  static func refusal(
    at place: String, _ cause: String, fix: String = "Check the file, and the format that --from names."
  ) -> TransitError {
    TransitError(.invalidInput, "\(place): \(cause)", fix: "\(fix) Nothing was imported.")
  }
}

/// Other programs leave any field out, set it to null, and are loose about numbers and strings.
extension JSON {
  /// The first of these keys that has a value.
  func value(_ keys: String...) -> JSON? { keys.lazy.compactMap { self[$0] }.first { !$0.isNull } }

  func text(_ keys: String...) -> String? { keys.lazy.compactMap { self[$0]?.plainText }.first { !$0.isEmpty } }

  func list(_ key: String) -> [JSON] { self[key]?.items ?? [] }

  /// A scalar as it reads, a list of scalars with commas, and anything else as JSON. Nil if it is null or empty.
  var plainText: String? {
    if isNull || pairs?.isEmpty == true { return nil }
    guard let items, items.allSatisfy({ $0.pairs == nil && $0.items == nil }) else { return string ?? text }
    return items.isEmpty ? nil : items.compactMap(\.plainText).joined(separator: ", ")
  }

  /// The texts in an array, or in one string with commas between them. Of an object, its `name` or the like.
  func words(_ key: String) -> [String] {
    guard let items = self[key]?.items ?? self[key]?["nodes"]?.items else {
      return (text(key) ?? "").split(separator: ",").map(\.trimmed)
    }
    return items.compactMap(\.label)
  }

  /// A string, or what an object such as a user or a label is called.
  var label: String? { pairs == nil ? plainText : text("login", "name", "title", "fullName", "username") }
}

extension SourceRecord {
  /// Keeps every other key of an object in the metadata.
  mutating func keepRest(of object: JSON, except known: Set<String>) {
    for (key, value) in object.pairs ?? [] where !known.contains(key) { keep(key, value.plainText) }
  }
}
