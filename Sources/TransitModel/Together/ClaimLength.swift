import UnicodeText

/// How long a claim lasts, in seconds.
package enum ClaimLength {
  package static let forAgent = 2 * 3600
  package static let forPerson = 7 * 86_400
  package static let range = 1...(365 * 86_400)

  private static let units: [(names: [String], seconds: Int)] = [
    (["s", "sec", "second", "seconds"], 1), (["m", "min", "minute", "minutes"], 60), (["h", "hour", "hours"], 3600),
    (["d", "day", "days"], 86_400), (["w", "week", "weeks"], 7 * 86_400),
  ]

  /// Reads the likes of `90m`, `2h`, `1h30m` and `3 days`.
  package static func seconds(typed text: String) throws(TransitError) -> Int {
    var rest = text.lowercased().filter { !$0.isWhitespace }[...]
    var total = 0
    while !rest.isEmpty {
      let digits = rest.prefix(while: \.isNumber)
      let name = rest.dropFirst(digits.count).prefix(while: \.isLetter)
      guard let count = Int32(digits), let unit = units.first(where: { $0.names.contains(String(name)) }) else {
        throw refusal(of: text)
      }
      total += Int(count) * unit.seconds
      guard total <= range.upperBound else { throw refusal(of: text) }
      rest = rest.dropFirst(digits.count + name.count)
    }
    guard range.contains(total) else { throw refusal(of: text) }
    return total
  }

  package static func refusal(of text: String) -> TransitError {
    TransitError(
      .invalidInput, "\(text.quoted) is not a length for a claim.",
      fix: "Give one such as 30m, 2h or 3d, of at most a year.")
  }
}
