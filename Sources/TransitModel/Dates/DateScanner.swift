/// Reads the parts of a date from left to right, without regard to case.
///
/// It checks the shape of a date. Whether the calendar has such a day is for `Day` to say.
struct DateScanner {
  typealias DateParts = (year: Int, month: Int, day: Int)
  private typealias TimeParts = (hour: Int, minute: Int, second: Int)

  private static let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
  private static let smallLetters = UInt8(ascii: "a")...UInt8(ascii: "z")
  private static let capitalLetters = UInt8(ascii: "A")...UInt8(ascii: "Z")
  private static let dateSeparators = "-/."
  private static let ordinalEndings = ["st", "nd", "rd", "th"]
  private static let namesOfUTC = ["z", "utc", "gmt"]
  /// The hour at which each half of the day starts.
  private static let halvesOfDay = ["am": 0, "pm": 12]

  private let bytes: [UInt8]
  private var position = 0

  init(_ text: String) {
    bytes = text.utf8.map(Self.lowercased)
    skip(" \t")
  }

  /// Whether only white space is left.
  var isAtEnd: Bool { bytes[position...].allSatisfy(" \t\n".utf8.contains) }

  /// Whether the text starts like `03/04`, which some write day first and others month first.
  static func isDayAndMonthInDigits(_ text: String) -> Bool {
    var scanner = DateScanner(text)
    guard scanner.number(digits: 1...2) != nil, scanner.take(dateSeparators) != nil else { return false }
    return scanner.number(digits: 1...2) != nil
  }

  /// Finds the name that starts with `word`, which must have at least three letters.
  static func index(of word: String, in names: [String]) -> Int? {
    guard word.utf8.count >= 3 else { return nil }
    return names.firstIndex { $0.lowercased().hasPrefix(word) }
  }

  // MARK: The day

  /// Reads `2027-01-15`, `2027/1/15`, `20270115`, `15 Jan 2027` or `Jan 15, 2027`. A weekday may come first.
  mutating func date() -> DateParts? {
    var name = word()
    if Self.index(of: name, in: Day.weekdayNames) != nil {
      skip(" ,.")
      name = word()
    }
    if !name.isEmpty { return date(afterMonthName: name) }
    if let digits = number(digits: 8...8) { return (digits / 10_000, digits / 100 % 100, digits % 100) }
    if let year = number(digits: 4...4) { return date(afterYear: year) }
    return dateWithDayFirst()
  }

  private mutating func date(afterMonthName name: String) -> DateParts? {
    skip(" .-")
    guard let month = Self.month(named: name), let day = dayOfMonth(), let year = finalYear() else { return nil }
    return (year, month, day)
  }

  private mutating func date(afterYear year: Int) -> DateParts? {
    guard let separator = take(Self.dateSeparators), let month = number(digits: 1...2) else { return nil }
    guard take(Self.dateSeparators) == separator, let day = number(digits: 1...2) else { return nil }
    return (year, month, day)
  }

  private mutating func dateWithDayFirst() -> DateParts? {
    guard let day = dayOfMonth() else { return nil }
    skip(" .-")
    guard let month = Self.month(named: word()), let year = finalYear() else { return nil }
    return (year, month, day)
  }

  private static func month(named name: String) -> Int? { index(of: name, in: Day.monthNames).map { $0 + 1 } }

  /// Reads `15` or `15th`.
  private mutating func dayOfMonth() -> Int? {
    guard let day = number(digits: 1...2) else { return nil }
    let beforeWord = position
    if !Self.ordinalEndings.contains(word()) { position = beforeWord }
    return day
  }

  private mutating func finalYear() -> Int? {
    skip(" ,.-")
    return number(digits: 4...4)
  }

  // MARK: The time of day

  /// Reads `09:30`, `T09:30:00.123`, `T093000` or `9:30 pm`, and returns the milliseconds since midnight.
  mutating func time() -> Int? {
    guard take("t ,") != nil else { return nil }
    skip(" ")
    guard let time = timeParts(), let milliseconds = fractionOfSecond() else { return nil }
    skip(" ")
    guard let hour = hourOfDay(written: time.hour) else { return nil }
    guard hour < 24, time.minute < 60, time.second < 60 else { return nil }
    return ((hour * 60 + time.minute) * 60 + time.second) * 1000 + milliseconds
  }

  private mutating func timeParts() -> TimeParts? {
    if let digits = number(digits: 6...6) { return (digits / 10_000, digits / 100 % 100, digits % 100) }
    guard let hour = number(digits: 1...2), take(":") != nil else { return nil }
    guard let minute = number(digits: 2...2), let second = twoDigitsAfterColon() else { return nil }
    return (hour, minute, second)
  }

  /// Reads a fraction such as `.123` as milliseconds, and drops any further digits. Without a fraction it returns 0.
  private mutating func fractionOfSecond() -> Int? {
    guard take(".,") != nil else { return 0 }
    let fraction = run(of: Self.digits)
    guard !fraction.isEmpty else { return nil }
    position = fraction.endIndex
    let kept = fraction.prefix(3)
    var milliseconds = Self.value(of: kept)
    for _ in kept.count..<3 { milliseconds *= 10 }
    return milliseconds
  }

  /// Reads any `am` or `pm`, and returns the hour on the 24-hour clock.
  private mutating func hourOfDay(written hour: Int) -> Int? {
    let beforeWord = position
    guard let startOfHalf = Self.halvesOfDay[word()] else {
      position = beforeWord
      return hour
    }
    guard (1...12).contains(hour) else { return nil }
    return startOfHalf + hour % 12
  }

  // MARK: The zone

  /// Reads `Z`, `UTC`, `+01:00`, `-0530` or `GMT+2`, and returns the seconds east of UTC.
  mutating func zone() -> Int? {
    skip(" ")
    let name = word()
    guard name.isEmpty || Self.namesOfUTC.contains(name) else { return nil }
    guard let sign = take("+-") else { return name.isEmpty ? nil : 0 }
    guard let (hours, minutes) = zoneOffset(), hours < 24, minutes < 60 else { return nil }
    let seconds = hours * 3600 + minutes * 60
    return sign == UInt8(ascii: "-") ? -seconds : seconds
  }

  private mutating func zoneOffset() -> (hours: Int, minutes: Int)? {
    if let digits = number(digits: 4...4) { return (digits / 100, digits % 100) }
    guard let hours = number(digits: 1...2), let minutes = twoDigitsAfterColon() else { return nil }
    return (hours, minutes)
  }

  // MARK: Numbers, words and punctuation

  /// Reads an optional part such as `:30`. Without a colon it returns 0.
  private mutating func twoDigitsAfterColon() -> Int? {
    guard take(":") != nil else { return 0 }
    return number(digits: 2...2)
  }

  /// Takes a whole run of digits if its length is in range, and nothing otherwise.
  private mutating func number(digits lengths: ClosedRange<Int>) -> Int? {
    let digits = run(of: Self.digits)
    guard lengths.contains(digits.count) else { return nil }
    position = digits.endIndex
    return Self.value(of: digits)
  }

  private mutating func word() -> String {
    let letters = run(of: Self.smallLetters)
    position = letters.endIndex
    return String(decoding: letters, as: UTF8.self)
  }

  /// Takes the next byte if it is one of `choices`.
  private mutating func take(_ choices: String) -> UInt8? {
    guard position < bytes.count, choices.utf8.contains(bytes[position]) else { return nil }
    position += 1
    return bytes[position - 1]
  }

  private mutating func skip(_ choices: String) {
    while take(choices) != nil {}
  }

  /// Looks at the next bytes that are all in `range`, without taking them.
  private func run(of range: ClosedRange<UInt8>) -> ArraySlice<UInt8> {
    bytes[position...].prefix { range.contains($0) }
  }

  private static func value(of digits: ArraySlice<UInt8>) -> Int {
    digits.reduce(0) { value, digit in value * 10 + Int(digit - UInt8(ascii: "0")) }
  }

  private static func lowercased(_ byte: UInt8) -> UInt8 {
    capitalLetters.contains(byte) ? byte - UInt8(ascii: "A") + UInt8(ascii: "a") : byte
  }
}
