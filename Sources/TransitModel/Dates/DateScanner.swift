/// Reads the parts of a date from left to right.
struct DateScanner {
  private let bytes: [UInt8]
  private var position = 0

  init(_ text: String) {
    bytes = text.utf8.map { (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }
    skip(" \t")
  }

  var isAtEnd: Bool { bytes[position...].allSatisfy { $0 == 0x20 || $0 == 0x09 || $0 == 0x0A } }

  /// `2027-01-15`, `2027/1/15`, `20270115`, `15 Jan 2027` or `Jan 15, 2027`, the last two after any weekday.
  mutating func date() -> (year: Int, month: Int, day: Int)? {
    var name = word()
    if Self.position(of: name, in: Day.weekdayNames) != nil {
      skip(" ,.")
      name = word()
    }
    if !name.isEmpty {
      skip(" .-")
      guard let month = Self.position(of: name, in: Day.monthNames), let day = dayOfMonth() else { return nil }
      return yearAfterName().map { ($0, month + 1, day) }
    }
    if let digits = number(digits: 8...8) { return (digits / 10_000, digits / 100 % 100, digits % 100) }
    if let year = number(digits: 4...4) {
      guard let separator = take("-/."), let month = number(digits: 1...2), take("-/.") == separator else { return nil }
      return number(digits: 1...2).map { (year, month, $0) }
    }
    guard let day = dayOfMonth() else { return nil }
    skip(" .-")
    guard let month = Self.position(of: word(), in: Day.monthNames) else { return nil }
    return yearAfterName().map { ($0, month + 1, day) }
  }

  /// Milliseconds since midnight, from `09:30`, `T09:30:00.123`, `T093000` or `9:30 pm`.
  mutating func time() -> Int? {
    guard take("t ,") != nil else { return nil }
    skip(" ")
    var (hour, minute, second) = (0, 0, 0)
    if let digits = number(digits: 6...6) {
      (hour, minute, second) = (digits / 10_000, digits / 100 % 100, digits % 100)
    } else {
      guard let hours = number(digits: 1...2), take(":") != nil, let minutes = number(digits: 2...2) else { return nil }
      guard let seconds = take(":") == nil ? 0 : number(digits: 2...2) else { return nil }
      (hour, minute, second) = (hours, minutes, seconds)
    }
    var fraction = 0
    if take(".,") != nil {
      let start = position
      skip("0123456789")
      guard position > start else { return nil }
      fraction = (start..<start + 3).reduce(0) { $0 * 10 + ($1 < position ? Int(bytes[$1] - 0x30) : 0) }
    }
    skip(" ")
    let beforeWord = position
    if let shift = Self.halvesOfDay[word()] {
      guard (1...12).contains(hour) else { return nil }
      hour = hour % 12 + shift
    } else {
      position = beforeWord
    }
    guard hour < 24, minute < 60, second < 60 else { return nil }
    return ((hour * 60 + minute) * 60 + second) * 1000 + fraction
  }

  /// Seconds east of UTC, from `Z`, `UTC`, `+01:00`, `-0530` or `GMT+2`.
  mutating func zone() -> Int? {
    skip(" ")
    let name = word()
    guard name == "z" || name == "utc" || name == "gmt" || name.isEmpty else { return nil }
    guard let sign = take("+-") else { return name.isEmpty ? nil : 0 }
    var digits = number(digits: 4...4)
    if digits == nil, let hours = number(digits: 1...2) {
      digits = (take(":") == nil ? 0 : number(digits: 2...2)).map { hours * 100 + $0 }
    }
    guard let digits, digits / 100 < 24, digits % 100 < 60 else { return nil }
    return (digits / 100 * 3600 + digits % 100 * 60) * (sign == UInt8(ascii: "-") ? -1 : 1)
  }

  static func isDayAndMonthInDigits(_ text: String) -> Bool {
    var scanner = DateScanner(text)
    return scanner.number(digits: 1...2) != nil && scanner.take("-/.") != nil && scanner.number(digits: 1...2) != nil
  }

  /// The index of the name that `word` is, or is the first three or more letters of.
  static func position(of word: String, in names: [String]) -> Int? {
    word.utf8.count < 3 ? nil : names.firstIndex { $0.lowercased().hasPrefix(word) }
  }

  private static let halvesOfDay = ["am": 0, "pm": 12]

  private mutating func dayOfMonth() -> Int? {
    guard let day = number(digits: 1...2) else { return nil }
    let beforeWord = position
    if !["st", "nd", "rd", "th"].contains(word()) { position = beforeWord }
    return day
  }

  private mutating func yearAfterName() -> Int? {
    skip(" ,.-")
    return number(digits: 4...4)
  }

  /// Takes a whole run of digits if its length is in range, and nothing otherwise.
  private mutating func number(digits: ClosedRange<Int>) -> Int? {
    let run = bytes[position...].prefix { (0x30...0x39).contains($0) }
    guard digits.contains(run.count) else { return nil }
    position = run.endIndex
    return run.reduce(0) { $0 * 10 + Int($1 - 0x30) }
  }

  private mutating func word() -> String {
    let run = bytes[position...].prefix { (0x61...0x7A).contains($0) }
    position = run.endIndex
    return String(decoding: run, as: UTF8.self)
  }

  private mutating func take(_ choices: String) -> UInt8? {
    guard position < bytes.count, choices.utf8.contains(bytes[position]) else { return nil }
    position += 1
    return bytes[position - 1]
  }

  private mutating func skip(_ choices: String) {
    while take(choices) != nil {}
  }
}
