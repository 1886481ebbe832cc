import Platform
import TransitModel
import UnicodeText

/// Reads one value that is spelled just as Transit writes it. Each function gives nil for any other spelling.
enum CanonicalScalar {
  typealias Bytes = UnsafeRawBufferPointer

  private static var quote: UInt8 { UInt8(ascii: "\"") }
  private static var backslash: UInt8 { UInt8(ascii: "\\") }

  static func value(of field: Field, in bytes: Bytes) -> FieldValue? {
    switch field.kind {
    case .choice(let choices): words(bytes).flatMap(choices.choice(named:)).map(FieldValue.choice)
    case .text: words(bytes).flatMap { try? field.value(stated: $0) }
    case .link: reference(bytes).map(FieldValue.text)
    case .links: references(bytes).map(FieldValue.set)
    case .project: words(bytes).map(FieldValue.projectReference)
    case .day: bytes.count == "2027-01-15".utf8.count ? leadingDay(bytes).map(FieldValue.day) : nil
    case .set: list(bytes).map(FieldValue.set)
    case .map: nil
    }
  }

  static func name(_ bytes: Bytes) -> String? { bytes.count <= Limits.nameCharacters ? words(bytes) : nil }

  static func status(_ bytes: Bytes) -> Status? { Status(rawValue: String(decoding: bytes, as: UTF8.self)) }

  static func taskNumber(_ bytes: Bytes) -> Int? {
    guard let number = digits(in: bytes, at: 0..<bytes.count), number > 0 else { return nil }
    return number
  }

  // MARK: Text

  /// A text that says something: it is neither blank nor a spelling of null.
  static func words(_ bytes: Bytes) -> String? {
    guard let text = text(bytes) else { return nil }
    if bytes.count == "null".utf8.count, text.lowercased() == "null" { return nil }
    // The first test is the quick one, and settles nearly every case.
    return bytes[0].isASCIILetter || !text.isBlank ? text : nil
  }

  static func text(_ bytes: Bytes) -> String? { bytes.first == quote ? quoted(bytes) : bare(bytes) }

  /// Nil unless the bytes are UTF-8.
  static func utf8(_ bytes: Bytes) -> String? {
    // Decoding replaces what is not UTF-8, which shows as a difference.
    var text = String(decoding: bytes, as: UTF8.self)
    let isExact = text.withUTF8 { Bytes($0).isSame(as: bytes) }
    return isExact ? text : nil
  }

  /// Text without quotes, in which nothing has a meaning to YAML.
  private static func bare(_ bytes: Bytes) -> String? {
    guard let first = bytes.first, first.isASCIILetter || !first.isASCII else { return nil }
    guard bytes.last != .space, bytes.last != .colon else { return nil }
    for index in 1..<bytes.count {
      let startsValue = bytes[index] == .space && bytes[index - 1] == .colon
      let startsComment = bytes[index] == .hash && bytes[index - 1] == .space
      if startsValue || startsComment { return nil }
    }
    return utf8(bytes)
  }

  /// Text in double quotes, whose only escapes are `\"` and `\\`.
  private static func quoted(_ bytes: Bytes) -> String? {
    let closingQuote = bytes.count - 1
    var content: [UInt8] = []
    var index = 1
    while index < closingQuote, bytes[index] != quote {
      if bytes[index] == backslash {
        index += 1
        guard bytes[index] == quote || bytes[index] == backslash else { return nil }
      }
      content.append(bytes[index])
      index += 1
    }
    guard index == closingQuote, bytes[closingQuote] == quote else { return nil }
    return content.withUnsafeBytes(utf8)
  }

  /// `[a, b]`, without repeats.
  private static func list(_ line: Bytes) -> [String]? {
    guard line.count > 2, line.first == UInt8(ascii: "["), line.last == UInt8(ascii: "]") else { return nil }
    let closingBracket = line.count - 1
    var items: [String] = []
    var start = 1
    for end in 1...closingBracket where line[end] == .comma || end == closingBracket {
      guard start <= end, end == closingBracket || line[end + 1] == .space else { return nil }
      let bytes = Bytes(rebasing: line[start..<end])
      guard bytes.first == quote || !bytes.contains(where: hasMeaningInList) else { return nil }
      guard let item = words(bytes), !items.contains(item) else { return nil }
      items.append(item)
      start = end + ", ".utf8.count
    }
    return items
  }

  /// A reference with no blanks around it. Unlike in free text, those would not be part of the value.
  private static func reference(_ bytes: Bytes) -> String? {
    guard let text = words(bytes), text == text.trimmed, TaskReference(text) != nil else { return nil }
    return text
  }

  private static func references(_ line: Bytes) -> [String]? {
    guard let items = list(line), items.allSatisfy({ TaskReference($0) != nil }) else { return nil }
    return items
  }

  private static func hasMeaningInList(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "[", "]", "{", "}", ":", "#", "?": true
    default: false
    }
  }

  // MARK: Dates

  /// `2026-12-02T10:30:00.123Z`, with or without the fraction.
  static func time(_ bytes: Bytes) -> Timestamp? {
    let hasFraction = bytes.count == 24 && bytes[19] == UInt8(ascii: ".")
    guard hasFraction || bytes.count == 20 else { return nil }
    guard bytes[10] == UInt8(ascii: "T"), bytes[13] == .colon, bytes[16] == .colon, bytes.last == UInt8(ascii: "Z")
    else { return nil }
    guard let day = leadingDay(bytes),
      let hour = digits(in: bytes, at: 11..<13), hour < 24,
      let minute = digits(in: bytes, at: 14..<16), minute < 60,
      let second = digits(in: bytes, at: 17..<19), second < 60,
      let fraction = hasFraction ? digits(in: bytes, at: 20..<23) : 0
    else { return nil }
    let seconds = day.ordinal * 86_400 + hour * 3600 + minute * 60 + second
    return Timestamp(milliseconds: Int64(seconds * 1000 + fraction))
  }

  /// The `2026-12-02` at the start of at least ten bytes.
  private static func leadingDay(_ bytes: Bytes) -> Day? {
    guard bytes[4] == .dash, bytes[7] == .dash,
      let year = digits(in: bytes, at: 0..<4),
      let month = digits(in: bytes, at: 5..<7),
      let day = digits(in: bytes, at: 8..<10)
    else { return nil }
    return Day(year: year, month: month, day: day)
  }

  private static func digits(in bytes: Bytes, at range: Range<Int>) -> Int? {
    let mostDigits = 15
    guard (1...mostDigits).contains(range.count) else { return nil }
    var number = 0
    for index in range {
      // A byte below "0" wraps around, so one comparison rules out both sides.
      let digit = bytes[index] &- UInt8(ascii: "0")
      guard digit < 10 else { return nil }
      number = number &* 10 &+ Int(digit)
    }
    return number
  }
}
