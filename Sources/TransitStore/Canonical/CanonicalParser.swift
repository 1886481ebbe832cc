import Platform
import TransitModel
import UnicodeText

/// Reads a task file that is spelled just as Transit writes it, many times faster than libyaml does.
///
/// It is what keeps an import and the filling of the cache quick. It accepts nothing that needs judgement: at any
/// comment, unknown key, other layout or problem it gives up, and `TaskFile` reads the file. A fuzz test holds the two
/// to the same values.
struct CanonicalParser {
  private typealias Bytes = UnsafeRawBufferPointer

  /// Thrown at the first thing that Transit would not have written.
  private struct NotCanonical: Error {}

  /// A field with the bytes that start its first line.
  private struct Opening {
    let field: Field
    let bytes: [UInt8]
  }

  private static let oneLineFields = Field.beforeDates.map { Opening(field: $0, bytes: Array("\($0.key): ".utf8)) }
  private static let mapFields = Field.afterDates.map { Opening(field: $0, bytes: Array("\($0.key):\n".utf8)) }
  private static let conflictMarker = Array("<<<<<<<".utf8)
  /// YAML limits the length of a key, so a long one is left to libyaml.
  private static let longestMapKey = 200

  private let text: Bytes
  private var position = 0

  /// Nil if the file is not spelled as Transit writes it.
  static func values(in text: UnsafeRawBufferPointer) -> TaskFile.Values? {
    var parser = CanonicalParser(text: text)
    return try? parser.values()
  }

  private mutating func values() throws(NotCanonical) -> TaskFile.Values {
    guard take("---\n") else { throw NotCanonical() }
    var values = TaskFile.Values()
    values.id = try value(after: "id: ", UniqueID.init(utf8:))
    values.number = try value(after: "displayId: ", CanonicalScalar.taskNumber)
    values.name = try value(after: "name: ", CanonicalScalar.name)
    values.lifecycle.status = try value(after: "status: ", CanonicalScalar.status)
    guard values.lifecycle.status != nil else { throw NotCanonical() }

    values.fields = FieldValues(capacity: Field.all.count)
    for opening in Self.oneLineFields where take(opening.bytes) {
      guard let value = CanonicalScalar.value(of: opening.field, in: try restOfLine()) else { throw NotCanonical() }
      values.fields[opening.field.key] = value
    }
    values.creationDate = try value(after: "creationDate: ", CanonicalScalar.time)
    values.lifecycle.lastChange = try value(after: "lastStatusChangeDate: ", CanonicalScalar.time)
    values.approvalDate = try value(after: "approvalDate: ", CanonicalScalar.time)
    values.lifecycle.completion = try value(after: "completionDate: ", CanonicalScalar.time)
    values.modificationDate = try value(after: "modificationDate: ", CanonicalScalar.time)
    for opening in Self.mapFields where take(opening.bytes) {
      values.fields[opening.field.key] = .map(try entries())
    }

    guard position <= Limits.frontmatterBytes, take("---\n") else { throw NotCanonical() }
    values.description = try description()
    return values
  }

  /// The value on the next line, or nil if that line has another key.
  private mutating func value<Value>(after key: StaticString, _ parse: (Bytes) -> Value?) throws(NotCanonical) -> Value?
  {
    guard take(key) else { return nil }
    guard let value = parse(try restOfLine()) else { throw NotCanonical() }
    return value
  }

  /// The indented `key: value` lines of a map.
  private mutating func entries() throws(NotCanonical) -> [String: String] {
    var entries: [String: String] = [:]
    while take("  ") {
      let line = try restOfLine()
      guard let colon = line.prefix(Self.longestMapKey).firstIndex(of: .colon) else { throw NotCanonical() }
      let valueStart = colon + 2
      guard valueStart < line.count, line[colon + 1] == .space,
        let key = CanonicalScalar.words(Bytes(rebasing: line[..<colon])),
        let value = CanonicalScalar.text(Bytes(rebasing: line[valueStart...]))
      else { throw NotCanonical() }
      let earlierValue = entries.updateValue(value, forKey: key)
      guard earlierValue == nil else { throw NotCanonical() }
    }
    guard !entries.isEmpty else { throw NotCanonical() }
    return entries
  }

  /// The rest of the file, without the blank line before it and the line end after it.
  private mutating func description() throws(NotCanonical) -> String {
    guard text.offset(of: Self.conflictMarker, from: position) == nil else { throw NotCanonical() }
    _ = take("\n")
    let end = text.last == .lineFeed ? text.count - 1 : text.count
    let body = Bytes(rebasing: text[position..<max(position, end)])
    guard let description = CanonicalScalar.utf8(body) else { throw NotCanonical() }
    return description
  }

  /// Moves past the end of the line. Throws if the line has a control character, or no end.
  private mutating func restOfLine() throws(NotCanonical) -> Bytes {
    let delete: UInt8 = 0x7F
    var end = position
    while end < text.count, text[end] >= .space, text[end] != delete { end &+= 1 }
    guard end < text.count, text[end] == .lineFeed else { throw NotCanonical() }
    defer { position = end + 1 }
    return Bytes(rebasing: text[position..<end])
  }

  private mutating func take(_ word: StaticString) -> Bool {
    take(Bytes(start: word.utf8Start, count: word.utf8CodeUnitCount))
  }

  private mutating func take(_ word: [UInt8]) -> Bool { word.withUnsafeBytes { take($0) } }

  /// Moves past `word` if it comes next, and returns whether it did.
  private mutating func take(_ word: Bytes) -> Bool {
    guard position + word.count <= text.count else { return false }
    for index in 0..<word.count where text[position &+ index] != word[index] { return false }
    position += word.count
    return true
  }
}
