import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import TransitStore

extension Command {
  static let config = Command(
    name: "config", group: .setup, summary: "Show or change the settings",
    operands: [
      Operand(Placeholder("KEY", .words(settingNames)), count: .optional), Operand(.word("VALUE"), count: .optional),
    ],
    options: [unset],
    examples: ["config", "config autoCommit true", "config --unset remote", "config defaultProject Web"],
    details:
      "merge, next, close and defaultProject are the tracker's, and are kept in .transit/config.yml for every clone. The others are "
      + "git's, under transit.*, so `git config --global` sets one for all your repositories. Turning sync back on runs a sync."
  ) { invocation, session in
    var tracker = try Tracker.locateOrEnclosing(session.context)
    let name = invocation.operands.first
    let newValue = invocation.operands.dropFirst().first
    if invocation.has(unset), name == nil || newValue != nil {
      throw UsageError(cause: "--unset takes a key and no value.", fix: "Write `transit config --unset KEY`.")
    }
    guard let name else { return try showSettings(of: tracker, session) }
    let isChange = newValue != nil || invocation.has(unset)
    if let key = SharedSettings.Key(typed: name) {
      return try isChange ? change(key, to: newValue, session) : showValue(of: key, session)
    }
    let setting = try Setting(typed: name)
    if isChange {
      try change(setting, to: newValue, in: &tracker, session)
    } else {
      try showValue(of: setting, in: tracker, session)
    }
  }

  private static let unset = Option("unset", help: "Return the setting to its default")

  private static var settingNames: [String] {
    Setting.allCases.map(\.rawValue) + SharedSettings.Key.allCases.map(\.rawValue)
  }

  private static func showSettings(of tracker: Tracker, _ session: Session) throws {
    var values = Setting.allCases.map { (key: $0.key, value: tracker.settings.value(of: $0)) }
    do {
      values += try SharedSettings.Key.allCases.map { ($0.rawValue, try tracker.sharedSettings.value(of: $0)) }
    } catch let error as TransitError {
      // This clone's own settings can be shown, and may be what has to be mended.
      session.console.warn(error.description)
    }
    try session.result(.object(values.map { ($0.key, JSON($0.value)) })) {
      values.map { key, value in Line(key).padded(to: 20) + (value.map { Line($0) } ?? Line("not set", .dim)) }
    }
  }

  private static func showValue(of key: SharedSettings.Key, _ session: Session) throws {
    let value = try session.tracker().sharedSettings.value(of: key)
    try session.result(.object([(key.rawValue, JSON(value))])) { value.map { [Line($0)] } ?? [] }
  }

  private static func change(_ key: SharedSettings.Key, to text: String?, _ session: Session) throws {
    // The tracker is not opened as usual, since this may be what mends its settings.
    let settings = try Tracker.locate(in: session.context).sharedSettings
    try settings.set(key, to: text)
    let value = try settings.value(of: key)
    try session.result(.object([(key.rawValue, JSON(value))])) { [Line("\(key.rawValue) is \(value ?? "not set")")] }
  }

  private static func showValue(of setting: Setting, in tracker: Tracker, _ session: Session) throws {
    try session.result(JSON(settings: [setting], in: tracker)) {
      guard let value = tracker.settings.value(of: setting) else { return [] }
      return [Line(value)]
    }
  }

  /// Changes a setting, and syncs if that turns sync back on. The setting stands even if the sync fails.
  private static func change(_ setting: Setting, to value: String?, in tracker: inout Tracker, _ session: Session)
    throws
  {
    // A value that cannot be read does not count as off, and must not keep this command from replacing it.
    let wasSyncOff = (try? tracker.settings.isOn(.sync)) == false
    try tracker.set(setting, to: value)
    var lines = [Line("\(setting.key) is \(tracker.settings.value(of: setting) ?? "not set")")]
    var syncFailure: TransitError?
    do {
      if wasSyncOff, try tracker.settings.isOn(.sync) {
        let report = try session.sync(SyncOptions())
        lines += report.lines
        syncFailure = report.failure
      }
    } catch {
      syncFailure = TransitError(wrapping: error)
    }
    let failure = syncFailure.map { TransitError($0.code, "\(setting.key) was changed. \($0.cause)", fix: $0.fix) }
    try session.result(JSON(settings: [setting], in: tracker), text: lines, failure: failure)
  }
}
