import Git
import TransitStore
import UnicodeText

/// A setting of this clone, kept in git's configuration.
package enum Setting: String, CaseIterable, Sendable {
  case sync, remote, timeout, autoCommit, fold, tracker, project

  /// Reads a key with or without `transit.`, in any case.
  package init(typed text: String) throws(TransitError) {
    let name = text.lowercased().trimmingPrefix("transit.")
    guard let setting = Self.allCases.first(where: { $0.rawValue.lowercased() == name }) else {
      let names = Self.allCases.map(\.rawValue)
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
    case .autoCommit: "false"
    case .timeout: "5"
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

  private func refusal(_ text: String, expected: String, example: String) -> TransitError {
    TransitError(
      .invalidInput, "\(key) must be \(expected), not \(text.quoted).",
      fix: "Run `transit config \(rawValue) \(example)`.")
  }
}

extension Tracker {
  /// The value in force: the working repository's own, else the tracker's, else the default.
  package func value(of setting: Setting) -> String? {
    if setting == .remote { return repository.configuration[setting.key] ?? standardRemote }
    if setting.describesLink { return workingRepository.configuration[setting.key] }
    return codeRepository?.configuration.localValue(of: setting.key) ?? repository.configuration[setting.key]
      ?? setting.standardValue
  }

  package func isOn(_ setting: Setting) throws(TransitError) -> Bool {
    try setting.boolean(from: value(of: setting) ?? "")
  }

  /// Changes a setting, or with nil returns it to its default.
  package mutating func set(_ setting: Setting, to text: String?) throws {
    let value = try text.map { try checked($0, for: setting) }
    let isOverridden = setting != .remote && codeRepository?.configuration.localValue(of: setting.key) != nil
    if codeRepository != nil, setting.describesLink || isOverridden {
      try codeRepository?.configure(setting.key, value)
    } else {
      try repository.configure(setting.key, value)
    }
  }

  /// The value as it should be stored. Throws if the setting cannot have it.
  func checked(_ text: String, for setting: Setting) throws -> String {
    switch setting {
    case .sync, .fold, .autoCommit:
      return String(try setting.boolean(from: text))
    case .timeout:
      _ = try setting.duration(from: text)
      return text
    case .project:
      return try loadProjects().all.find(text).stem
    case .tracker:
      let path = text.hasPrefix("~/") ? text : context.directory.appending(text).string
      return try Self.linked(to: path, from: workingRepository, context: context).root
    case .remote:
      let remotes = repository.configuration.remotes
      if remotes.contains(text) { return text }
      throw TransitError(
        .invalidInput, "There is no remote \(text.quoted)." + text.suggestion(among: remotes),
        fix: "Set \(setting.key) to one that `git remote` lists.")
    }
  }

  /// In a fork the numbers are upstream's.
  private var standardRemote: String? {
    let remotes = repository.configuration.remotes
    return ["upstream", "origin"].first(where: remotes.contains) ?? (remotes.count == 1 ? remotes[0] : nil)
  }
}
