import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let config = Command(
    name: "config", group: .setup, summary: "Show or change this clone's settings",
    operands: [Operand(.one("KEY", of: Setting.self), count: .optional), Operand(.word("VALUE"), count: .optional)],
    options: [unset],
    examples: ["config", "config autoCommit true", "config --unset remote"],
    details:
      "The settings are git's, under transit.*, so `git config --global` sets one for all your repositories. Turning "
      + "sync back on runs a sync."
  ) { invocation, session in
    var tracker = try Tracker.locateOrEnclosing(session.context)
    let setting = try invocation.operands.first.map(Setting.init(typed:))
    let newValue = invocation.operands.dropFirst().first
    if invocation.has(unset), setting == nil || newValue != nil {
      throw UsageError(cause: "--unset takes a key and no value.", fix: "Write `transit config --unset KEY`.")
    }
    guard let setting else { return try showSettings(of: tracker, session) }
    if newValue != nil || invocation.has(unset) {
      try change(setting, to: newValue, in: &tracker, session)
    } else {
      try showValue(of: setting, in: tracker, session)
    }
  }

  private static let unset = Option("unset", help: "Return the setting to its default")

  private static func showSettings(of tracker: Tracker, _ session: Session) throws {
    try session.result(JSON(settings: Setting.allCases, in: tracker)) {
      Setting.allCases.map { setting in
        let key = Line(setting.key).padded(to: 20)
        guard let value = tracker.settings.value(of: setting) else { return key + Line("not set", .dim) }
        return key + Line(value)
      }
    }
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
