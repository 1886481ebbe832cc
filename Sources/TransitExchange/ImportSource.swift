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
  let memory: MemoryBudget
  /// The values at the top of the text, each with its first line, once `parseJSON` has read them.
  private var parsedJSON: [(value: JSON, line: Int)]?

  /// Reads a file, or with `-` standard input. A folder is read later.
  package init(reading argument: String, in context: Context) throws {
    let path = argument == "-" ? nil : context.directory.appending(argument)
    let kind = try path.map { try context.files.status(of: $0.resolved)?.kind }
    let name = path == nil ? "Standard input" : argument
    guard kind != .some(nil) else {
      throw TransitError(
        .invalidInput, "There is no file or folder \(argument.quoted).", fix: "Name an export, or - for standard input."
      )
    }
    let memory = MemoryBudget.ofProcess
    let limit = min(Limits.importBytes, memory.room(for: MemoryBudget.Cost.inputByte))
    let raw =
      try kind == .folder
      ? [] : path.map { try context.files.readStream($0, limit: limit) } ?? StandardStream.input.read(limit: limit)
    guard let raw else {
      if limit < Limits.importBytes { throw memory.refusal(of: name) }
      throw TransitError(.invalidInput, "\(name) is larger than \(limit >> 20) MiB.", fix: "Export it in parts.")
    }
    try self.init(raw, name: name, path: path, memory: memory)
    (isFolder, files) = (kind == .folder, context.files)
  }

  init(_ raw: [UInt8], name: String, path: FilePath? = nil, memory: MemoryBudget = .ofProcess) throws(TransitError) {
    let fix = "Save it as text in UTF-8; Excel calls that \"CSV UTF-8\". Nothing was imported."
    guard var text = Document.unicodeText(raw).map({ Array($0.utf8) }) else {
      let invalid = zip(1..., Self.lines(of: raw)).first { String(validating: $1, as: UTF8.self) == nil }
      throw TransitError(
        .invalidInput, "\(name):\(invalid?.0 ?? 1): This is neither UTF-8 nor whole UTF-16 with a byte order mark.",
        fix: fix)
    }
    text.convertToLineFeeds()
    self.name = name
    self.path = path
    self.memory = memory
    bytes = text
    if let zero = bytes.firstIndex(of: 0) {
      throw TransitError(
        .invalidInput, "\(place(line: bytes[..<zero].count { $0 == 0x0A } + 1)): This has a NUL byte, and is not text.",
        fix: fix)
    }
  }

  /// The lines without their ends. They are found as they are needed, since a list of them could outgrow the text.
  static func lines(of bytes: [UInt8]) -> some Sequence<ArraySlice<UInt8>> {
    sequence(state: 0) { start in
      guard start <= bytes.count else { return nil }
      let line = bytes[start...].prefix { $0 != 0x0A }
      start = line.endIndex + 1
      return line
    }
  }

  /// Goes through the lines, each with its number from 1.
  func forEachLine(_ body: (String, _ number: Int) throws(TransitError) -> Void) throws(TransitError) {
    for (number, line) in zip(1..., Self.lines(of: bytes)) {
      guard line.count <= Limits.importedValueBytes else { throw .tooLong("This line", at: place(line: number)) }
      try body(String(decoding: line, as: UTF8.self), number)
    }
  }

  /// The file's extension, in lower case.
  var suffix: Substring { path?.name.lowercased().split(separator: ".").dropFirst().last ?? "" }

  var seemsToBeJSON: Bool { !isFolder && (["json", "jsonl", "ndjson"].contains(suffix) || startsLikeJSON) }

  var startsLikeJSON: Bool {
    ["{\"", "[{"].contains { $0.utf8.elementsEqual(bytes.lazy.filter { $0 > 0x20 }.prefix(2)) }
      || bytes.starts(with: "[[{".utf8)
  }

  func place(line: Int) -> String { "\(name):\(line)" }

  /// The memory that is taken while the text is parsed, apart from its values.
  var memoryForText: Int { bytes.count * MemoryBudget.Cost.inputByte }

  /// Parses the text now, so that telling its format and reading it need not each do so.
  mutating func parseJSON() throws(TransitError) { parsedJSON = try jsonValues() }

  /// The JSON values in the text. An array at the top stands for its items, and so does an array of arrays.
  func jsonItems() throws(TransitError) -> some Sequence<(value: JSON, place: String)> {
    try jsonValues().lazy.flatMap { value, line in
      let items = (value.items ?? [value]).lazy.flatMap { $0.items ?? [$0] }
      return zip(1..., items).lazy.map { number, item in
        (value: item, place: place(line: line) + (value.items == nil ? "" : ", item \(number)"))
      }
    }
  }

  /// Refuses text with so many combining marks in a row that comparing it would take quadratic time.
  func checkMarks() throws(TransitError) {
    try Self.checkMarks(in: bytes, of: name)
    // JSON can also write a mark as an escape.
    if let line = parsedJSON?.first(where: \.value.hasTooManyMarksInARow)?.line {
      throw .tooManyMarks(at: place(line: line))
    }
  }

  static func checkMarks(in bytes: [UInt8], of name: String) throws(TransitError) {
    for (number, line) in zip(1..., lines(of: bytes)) where line.count > String.mostMarksInARow {
      if String(decoding: line, as: UTF8.self).hasTooManyMarksInARow { throw .tooManyMarks(at: "\(name):\(number)") }
    }
  }

  private func jsonValues() throws(TransitError) -> [(value: JSON, line: Int)] {
    if let parsedJSON { return parsedJSON }
    let parser = JSONParser(
      bytes, maximumDepth: Limits.nesting,
      maximumValues: memory.room(for: MemoryBudget.Cost.value, beside: memoryForText),
      maximumStringBytes: Limits.importedValueBytes, allowsAnyMarks: true)
    do {
      return try parser.values()
    } catch {
      switch error.limit {
      case .values: throw memory.refusal(of: name)
      case .stringBytes: throw .tooLong("A value", at: place(line: error.line))
      case nil: throw .refusal(at: name, "This is not whole JSON. \(error)", fix: "Export it again.")
      }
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

  fileprivate static func tooManyMarks(at place: String) -> TransitError {
    refusal(
      at: place, "A letter has more than \(String.mostMarksInARow) combining marks.", fix: "Take those marks out.")
  }

  static func tooLong(_ what: String, at place: String) -> TransitError {
    refusal(at: place, "\(what) is longer than \(Limits.importedValueBytes >> 20) MiB.", fix: "Shorten it.")
  }
}

/// Other programs leave any field out, set it to null, and are loose about numbers and strings.
extension JSON {
  fileprivate var hasTooManyMarksInARow: Bool {
    switch self {
    case .string(let text): text.hasTooManyMarksInARow
    case .array(let items): items.contains(where: \.hasTooManyMarksInARow)
    case .object(let pairs): pairs.contains { $0.key.hasTooManyMarksInARow || $0.value.hasTooManyMarksInARow }
    default: false
    }
  }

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
