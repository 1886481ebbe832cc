import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let config = Command(
    name: "config", group: .setup, summary: "Show or change this clone's settings",
    operands: [Operand(.one("KEY", of: Setting.self), count: .optional), Operand("VALUE", count: .optional)],
    options: [unset],
    examples: ["config", "config autoCommit true", "config --unset remote"],
    details:
      "The settings are git's, under transit.*, so `git config --global` sets one for all your repositories. Turning "
      + "sync back on runs a sync."
  ) { invocation, session in
    var tracker = try Tracker.locateOrEnclosing(session.context)
    let setting = try invocation.operands.first.map(Setting.init(typed:))
    let newValue = invocation.operands.dropFirst().first
    guard !invocation.has(unset) || (setting != nil && newValue == nil) else {
      throw UsageError(cause: "--unset takes a key and no value.", fix: "Write `transit config --unset KEY`.")
    }
    guard let setting else {
      return try session.result(json(of: Setting.allCases, in: tracker)) {
        Setting.allCases.map {
          Line($0.key).padded(to: 20) + (tracker.value(of: $0).map { Line($0) } ?? Line("not set", .dim))
        }
      }
    }
    guard newValue != nil || invocation.has(unset) else {
      return try session.result(json(of: [setting], in: tracker)) {
        tracker.value(of: setting).map { [Line($0)] } ?? []
      }
    }

    let wasOff = (try? tracker.isOn(.sync)) == false
    try tracker.set(setting, to: newValue)
    let confirmation = Line("\(setting.key) is \(tracker.value(of: setting) ?? "not set")")
    // The setting stands whatever the sync makes of it.
    var report: SyncReport?
    var failure: TransitError?
    do {
      if wasOff, try tracker.isOn(.sync) { report = try syncAgain(session) }
      failure = report?.failure
    } catch {
      failure = TransitError(wrapping: error)
    }
    try session.result(
      json(of: [setting], in: tracker), text: [confirmation] + (report?.lines ?? []),
      failure: failure.map { TransitError($0.code, "\(setting.key) was changed. \($0.cause)", fix: $0.fix) })
  }

  private static func syncAgain(_ session: Session) throws -> SyncReport {
    var options = SyncOptions()
    options.mayPrompt = session.console.isInteractive
    return try session.tracker("Syncing", mayPrompt: true).sync(options)
  }

  private static let unset = Option("unset", help: "Return the setting to its default")

  private static func json(of settings: [Setting], in tracker: Tracker) -> JSON {
    .object(settings.map { ($0.key, JSON(tracker.value(of: $0))) })
  }
}
