import Platform
import TransitModel
import UnicodeText

/// Recognises a task file that is spelled just as Transit writes it, many times faster than libyaml reads one.
///
/// It accepts nothing that needs judgement: at any comment, unknown key, other layout or problem it gives up, and the
/// file takes the general way. The fuzz tests hold the two to the same values.
struct ComposedForm {
  private typealias Bytes = UnsafeRawBufferPointer

  private let text: Bytes
  private var position = 0

  static func values(in text: UnsafeRawBufferPointer) -> TaskFile.Values? {
    var form = ComposedForm(text: text)
    return form.values()
  }

  private mutating func values() -> TaskFile.Values? {
    guard take("---\n") else { return nil }
    var values = TaskFile.Values()
    guard read("id: ", into: &values.id, { UniqueID(utf8: $0) }),
      read("displayId: ", into: &values.number, { Self.number($0).flatMap { $0 > 0 ? $0 : nil } }),
      read("name: ", into: &values.name, { $0.count <= Limits.nameCharacters ? Self.words($0) : nil }),
      read("status: ", into: &values.lifecycle.status, { Status(rawValue: String(decoding: $0, as: UTF8.self)) }),
      read("type: ", into: &values.type, { TaskType(rawValue: String(decoding: $0, as: UTF8.self)) }),
      read("project: ", into: &values.project, { Self.words($0) }), !take("tags: ") || readTags(into: &values.tags),
      read("due: ", into: &values.due, { $0.count == 10 ? Self.day($0) : nil }),
      read("creationDate: ", into: &values.creationDate, Self.time),
      read("lastStatusChangeDate: ", into: &values.lifecycle.lastChange, Self.time),
      read("completionDate: ", into: &values.lifecycle.completion, Self.time),
      read("modificationDate: ", into: &values.modificationDate, Self.time),
      !take("metadata:\n") || readMetadata(into: &values.metadata),
      values.lifecycle.status != nil, position <= Limits.frontmatterBytes, take("---\n"),
      text.offset(of: Self.conflictMarker, from: position) == nil
    else { return nil }
    _ = take("\n")
    let body = Bytes(rebasing: text[position..<max(position, text.count - (text.last == .lineFeed ? 1 : 0))])
    guard let description = Self.string(body) else { return nil }
    values.description = description
    return values
  }

  private static let conflictMarker = Array("<<<<<<<".utf8)

  /// False if the key is next and its value is not understood.
  private mutating func read<Value>(_ key: StaticString, into value: inout Value?, _ parse: (Bytes) -> Value?) -> Bool {
    guard take(key) else { return true }
    value = restOfLine().flatMap(parse)
    return value != nil
  }

  private mutating func readTags(into tags: inout [String]) -> Bool {
    guard let line = restOfLine(), line.count > 2, line[0] == UInt8(ascii: "["), line.last == UInt8(ascii: "]") else {
      return false
    }
    var start = 1
    for end in 1..<line.count where line[end] == .comma || end == line.count - 1 {
      guard start <= end, end == line.count - 1 || line[end + 1] == .space,
        case let item = Bytes(rebasing: line[start..<end]),
        item.first == Self.quote
          || !item.contains(where: {
            $0 | 0x20 == 0x7B || $0 | 0x20 == 0x7D || $0 == .colon || $0 == .hash || $0 == 0x3F
          }),
        let tag = Self.words(item), !tags.contains(tag)
      else { return false }
      tags.append(tag)
      start = end + 2
    }
    return true
  }

  private mutating func readMetadata(into metadata: inout [String: String]) -> Bool {
    while take("  ") {
      guard let line = restOfLine(), let colon = line.prefix(200).firstIndex(of: .colon), colon + 2 < line.count,
        line[colon + 1] == .space,
        let key = Self.words(Bytes(rebasing: line[..<colon])),
        let value = Self.scalar(Bytes(rebasing: line[(colon + 2)...])),
        metadata.updateValue(value, forKey: key) == nil
      else { return false }
    }
    return !metadata.isEmpty
  }

  private mutating func take(_ word: StaticString) -> Bool {
    let count = word.utf8CodeUnitCount
    guard position + count <= text.count else { return false }
    for index in 0..<count where text[position &+ index] != word.utf8Start[index] { return false }
    position += count
    return true
  }

  /// Nil if it has a control character, or no end.
  private mutating func restOfLine() -> Bytes? {
    var end = position
    while end < text.count, text[end] >= .space, text[end] != 0x7F { end &+= 1 }
    guard end < text.count, text[end] == .lineFeed else { return nil }
    defer { position = end + 1 }
    return Bytes(rebasing: text[position..<end])
  }

  // MARK: Values

  private static var quote: UInt8 { 0x22 }
  private static var backslash: UInt8 { 0x5C }

  /// A scalar that says something: it is neither blank nor a spelling of null.
  private static func words(_ bytes: Bytes) -> String? {
    guard let text = scalar(bytes) else { return nil }
    if bytes.count == 4, text.lowercased() == "null" { return nil }
    return bytes[0] &- 0x41 < 58 || !text.isBlank ? text : nil
  }

  private static func scalar(_ bytes: Bytes) -> String? {
    guard let first = bytes.first, let last = bytes.last else { return nil }
    guard first == quote else {
      guard (first | 0x20) &- 0x61 < 26 || first >= 0x80, last != .space, last != .colon else { return nil }
      for index in 1..<bytes.count
      where (bytes[index] == .space && bytes[index - 1] == .colon)
        || (bytes[index] == .hash && bytes[index - 1] == .space)
      { return nil }
      return string(bytes)
    }
    var (unquoted, index) = ([UInt8](), 1)
    while index < bytes.count - 1, bytes[index] != quote {
      if bytes[index] == backslash {
        index += 1
        guard bytes[index] == quote || bytes[index] == backslash else { return nil }
      }
      unquoted.append(bytes[index])
      index += 1
    }
    return index == bytes.count - 1 && last == quote ? unquoted.withUnsafeBytes(string) : nil
  }

  /// Nil unless the bytes are UTF-8.
  private static func string(_ bytes: Bytes) -> String? {
    var text = String(decoding: bytes, as: UTF8.self)
    return text.withUTF8 { UnsafeRawBufferPointer($0).isSame(as: bytes) } ? text : nil
  }

  private static func number(_ digits: Bytes) -> Int? { number(in: digits, 0..<digits.count) }

  private static func number(in bytes: Bytes, _ range: Range<Int>) -> Int? {
    guard (1...15).contains(range.count) else { return nil }
    var number = 0
    for index in range {
      guard bytes[index] &- 0x30 < 10 else { return nil }
      number = number &* 10 &+ Int(bytes[index] &- 0x30)
    }
    return number
  }

  private static func day(_ bytes: Bytes) -> Day? {
    guard bytes[4] == .dash, bytes[7] == .dash, let year = number(in: bytes, 0..<4),
      let month = number(in: bytes, 5..<7), let day = number(in: bytes, 8..<10)
    else { return nil }
    return Day(year: year, month: month, day: day)
  }

  /// `2026-12-02T10:30:00.123Z`, with or without the fraction.
  private static func time(_ bytes: Bytes) -> Timestamp? {
    guard bytes.count == 20 || (bytes.count == 24 && bytes[19] == UInt8(ascii: ".")), bytes[10] == UInt8(ascii: "T"),
      bytes[13] == .colon, bytes[16] == .colon,
      bytes.last == UInt8(ascii: "Z"), let day = day(bytes), let hour = number(in: bytes, 11..<13),
      let minute = number(in: bytes, 14..<16),
      let second = number(in: bytes, 17..<19), let fraction = bytes.count == 20 ? 0 : number(in: bytes, 20..<23),
      hour < 24, minute < 60, second < 60
    else { return nil }
    return Timestamp(milliseconds: Int64((((day.ordinal * 24 + hour) * 60 + minute) * 60 + second) * 1000 + fraction))
  }
}
