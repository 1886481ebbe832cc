import Git
import TransitStore
import UnicodeText

/// A setting of this clone, kept in git's configuration.
package enum Setting: String, CaseIterable, Sendable {
  case sync, remote, timeout, autoCommit, fold, branchDays, compact, tracker, project

  /// Reads a key with or without `transit.`, in any case.
  package init(typed text: String) throws(TransitError) {
    let name = text.lowercased().trimmingPrefix("transit.")
    guard let setting = Self.allCases.first(where: { $0.rawValue.lowercased() == name }) else {
      let names = Self.allCases.map(\.rawValue) + SharedSettings.Key.allCases.map(\.rawValue)
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a setting." + name.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
    self = setting
  }

  package var key: String { "transit." + rawValue }

  /// The value in force when git's configuration has none.
  var standardValue: String? {
    switch self {
    case .sync, .fold: "true"
    case .autoCommit, .compact: "false"
    case .timeout: "5"
    case .branchDays: "30"
    case .remote, .tracker, .project: nil
    }
  }

  /// Whether the setting belongs to the repository that the user works in, as opposed to the tracker's.
  var describesLink: Bool { self == .tracker || self == .project }

  func boolean(from text: String) throws(TransitError) -> Bool {
    if let value = Configuration.boolean(text) { return value }
    throw refusal(text, expected: "true or false", example: standardValue ?? "true")
  }

  func duration(from text: String) throws(TransitError) -> Duration {
    if let seconds = Double(text), (0.001...86_400).contains(seconds) { return .seconds(seconds) }
    throw refusal(text, expected: "a number of seconds above 0", example: "5")
  }

  func days(from text: String) throws(TransitError) -> Int {
    if let days = Int(text), (0...100_000).contains(days) { return days }
    throw refusal(text, expected: "a whole number of days", example: "30")
  }

  private func refusal(_ text: String, expected: String, example: String) -> TransitError {
    TransitError(
      .invalidInput, "\(key) must be \(expected), not \(text.quoted).",
      fix: "Run `transit config \(rawValue) \(example)`.")
  }
}
