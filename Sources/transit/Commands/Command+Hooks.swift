import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let hooksInstall = Command(
    name: "hooks install", group: .setup, summary: "Install the git hooks", options: [inConfiguration],
    examples: ["hooks install", "hooks install --config"],
    details:
      "A hook that is already there keeps running, after Transit's. A hooks folder that is tracked or shared is left "
      + "alone, and the lines to add are printed."
  ) { invocation, session in
    var setup = try Tracker.open(in: session.context).setup
    try show(setup.installHooks(inConfiguration: invocation.has(inConfiguration)), session)
  }

  static let hooksUninstall = Command(
    name: "hooks uninstall", group: .setup, summary: "Remove the hooks, and restore what was there",
    examples: ["hooks uninstall"]
  ) { _, session in
    var setup = try Tracker.enclosing(session.context).setup
    let installedBefore = try setup.hookStatus().filter { $0.state == .installed }.map(\.hook)
    let statuses = try setup.uninstallHooks()
    try session.result(JSON(statuses)) {
      statuses.map { status in
        let name = Line(status.hook.rawValue).padded(to: 13)
        if status.state == .installed { return name + Line("still runs from \(status.path), which is yours to edit") }
        return name + Line(installedBefore.contains(status.hook) ? "removed" : "was not running")
      }
    }
  }

  static let hooksStatus = Command(
    name: "hooks status", group: .setup, summary: "Show which hooks are installed", isDefault: true,
    examples: ["hooks status"]
  ) { _, session in
    try show(Tracker.enclosing(session.context).setup.hookStatus(), session)
  }

  private static let inConfiguration = Option(
    "config", help: "Put them in git's configuration, not in the hooks folder (git 2.54 or later)")

  private static func show(_ statuses: [HookStatus], _ session: Session) throws {
    try session.result(JSON(statuses)) {
      let rows = statuses.map { status in
        let state =
          status.state == .installed ? Line("installed", Style(.green)) : Line("not installed", Style(.yellow))
        let path = status.path.relative(to: session.context.directory) ?? status.path
        return [Line(status.hook.rawValue), state, Line(path.string, .dim)]
      }
      return Table(columns: [.init(""), .init(""), .init("")], rows: rows).lines(fitting: nil, withHeader: false)
    }
    session.console.explain(statuses)
  }
}
