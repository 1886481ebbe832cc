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
  /// The text in UTF-8, with LF line ends and no byte order mark. Empty for a folder.
  let bytes: [UInt8]
  private(set) var isFolder = false
  private(set) var files = FileSystem()
  let memory: MemoryBudget
  /// The values at the top of the text, each with its first line, once `parseJSON` has read them.
  private var parsedJSON: [(value: JSON, line: Int)]?

  /// Reads a file, or with `-` standard input. A folder is read later.
  package init(reading argument: String, in context: Context) throws {
    let memory = MemoryBudget.ofProcess
    if argument == "-" {
      let name = "Standard input"
      let raw = try Self.read(name, within: memory) { try StandardStream.input.read(limit: $0) }
      try self.init(raw, name: name, memory: memory)
    } else {
      try self.init(path: context.directory.appending(argument), name: argument, files: context.files, memory: memory)
    }
    files = context.files
  }

  private init(path: FilePath, name: String, files: FileSystem, memory: MemoryBudget) throws {
    guard let status = try files.status(of: path.resolved) else {
      throw TransitError(
        .invalidInput, "There is no file or folder \(name.quoted).", fix: "Name an export, or - for standard input.")
    }
    if status.kind == .folder {
      try self.init([], name: name, path: path, memory: memory)
      isFolder = true
    } else {
      let raw = try Self.read(name, within: memory) { try files.readStream(path, limit: $0) }
      try self.init(raw, name: name, path: path, memory: memory)
    }
  }

  /// Takes the bytes of a text, and refuses any that are not UTF-8 or UTF-16.
  init(_ raw: [UInt8], name: String, path: FilePath? = nil, memory: MemoryBudget = .ofProcess) throws(TransitError) {
    self.name = name
    self.path = path
    self.memory = memory
    bytes = try Self.decode(raw, name: name)
  }

  /// Reads as much as an import may have. `readUpTo` returns nil if there is more than the limit that it is given.
  private static func read(_ name: String, within memory: MemoryBudget, readUpTo: (Int) throws -> [UInt8]?) throws
    -> [UInt8]
  {
    let limit = min(Limits.importBytes, memory.room(for: MemoryBudget.Cost.inputByte))
    if let bytes = try readUpTo(limit) { return bytes }
    if limit < Limits.importBytes { throw memory.refusal(of: name) }
    throw TransitError(.invalidInput, "\(name) is larger than \(limit >> 20) MiB.", fix: "Export it in parts.")
  }

  private static func decode(_ raw: [UInt8], name: String) throws(TransitError) -> [UInt8] {
    let fix = "Save it as text in UTF-8; Excel calls that \"CSV UTF-8\"."
    guard var text = Document.unicodeText(raw).map({ Array($0.utf8) }) else {
      let invalid = zip(1..., lines(of: raw)).first { _, line in String(validating: line, as: UTF8.self) == nil }
      let lineNumber = invalid?.0 ?? 1
      throw .refusal(
        at: "\(name):\(lineNumber)", "This is neither UTF-8 nor whole UTF-16 with a byte order mark.", fix: fix)
    }
    text.convertToLineFeeds()
    if let zero = text.firstIndex(of: 0) {
      let lineNumber = text[..<zero].count { $0 == InputByte.lineFeed } + 1
      throw .refusal(at: "\(name):\(lineNumber)", "This has a NUL byte, and is not text.", fix: fix)
    }
    return text
  }

  /// The lines without their ends. They are found as they are needed, since a list of them could outgrow the text.
  static func lines(of bytes: [UInt8]) -> some Sequence<ArraySlice<UInt8>> {
    sequence(state: 0) { start in
      guard start <= bytes.count else { return nil }
      let line = bytes[start...].prefix { $0 != InputByte.lineFeed }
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
    let firstTwo = Array(bytes.lazy.filter { !InputByte.isSpaceOrControl($0) }.prefix(2))
    let startsObject = firstTwo.elementsEqual("{\"".utf8)
    let startsList = firstTwo.elementsEqual("[{".utf8)
    let startsListOfPages = bytes.starts(with: "[[{".utf8)
    return startsObject || startsList || startsListOfPages
  }

  func place(line: Int) -> String { "\(name):\(line)" }

  /// The memory that is taken while the text is parsed, apart from its values.
  var memoryForText: Int { bytes.count * MemoryBudget.Cost.inputByte }

  /// Parses the text now, so that telling its format and reading it need not each do so.
  mutating func parseJSON() throws(TransitError) { parsedJSON = try jsonValues() }

  /// The JSON values in the text. An array at the top stands for its items, and so does an array of arrays.
  func jsonItems() throws(TransitError) -> some Sequence<(value: JSON, place: String)> {
    try jsonValues().lazy.flatMap { value, line in items(of: value, line: line) }
  }

  private func items(of value: JSON, line: Int) -> some Sequence<(value: JSON, place: String)> {
    let isArray = value.items != nil
    let placeOfValue = place(line: line)
    let pages = value.items ?? [value]
    let items = pages.lazy.flatMap { page in page.items ?? [page] }
    return zip(1..., items).lazy.map { number, item in
      (value: item, place: isArray ? "\(placeOfValue), item \(number)" : placeOfValue)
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

extension JSON {
  fileprivate var hasTooManyMarksInARow: Bool {
    switch self {
    case .string(let text): text.hasTooManyMarksInARow
    case .array(let items): items.contains(where: \.hasTooManyMarksInARow)
    case .object(let pairs): pairs.contains { $0.key.hasTooManyMarksInARow || $0.value.hasTooManyMarksInARow }
    default: false
    }
  }
}
