import Terminal
import TransitKit
import TransitMCP
import TransitOperations

extension Command {
  static let agentsInstall = Command(
    name: "agents install", group: .automation, summary: "Tell coding agents about Transit",
    examples: ["agents install"],
    details:
      "It keeps a short marked block in AGENTS.md, and in CLAUDE.md if there is one, and adds Transit's server to "
      + ".mcp.json. Everything else in those files stays as it is."
  ) { _, session in
    let statuses = try agentSetup(of: Tracker.open(in: session.context)).install()
    try show(statuses, session)
    if statuses.contains(where: \.isChanged) {
      session.console.hint("Commit these files, so that every clone has them.")
    }
  }

  static let agentsStatus = Command(
    name: "agents status", group: .automation, summary: "Show which files tell agents about Transit", isDefault: true,
    examples: ["agents status"]
  ) { _, session in
    let statuses = try agentSetup(of: Tracker.enclosing(session.context)).status()
    try show(statuses, session)
    if statuses.contains(where: { $0.state != .installed }) { session.console.hint("Run `transit agents install`.") }
  }

  static let agentsUninstall = Command(
    name: "agents uninstall", group: .automation, summary: "Take Transit out of those files again",
    examples: ["agents uninstall"]
  ) { _, session in
    try show(agentSetup(of: Tracker.enclosing(session.context)).uninstall(), session)
  }

  private static func agentSetup(of tracker: Tracker) -> AgentSetup {
    AgentSetup(root: tracker.workingRoot, files: tracker.context.files)
  }

  private static func show(_ statuses: [AgentSetup.FileStatus], _ session: Session) throws {
    let entries = statuses.map { status -> JSON in
      ["path": .string(status.name), "state": .string(status.state.rawValue), "changed": .bool(status.isChanged)]
    }
    try session.result(.array(entries)) { statuses.map { Line($0.name).padded(to: 11) + line(of: $0) } }
  }

  private static func line(of status: AgentSetup.FileStatus) -> Line {
    switch status.state {
    case .installed: Line(status.isChanged ? "installed now" : "installed", Style(.green))
    case .outdated: Line("out of date", Style(.yellow))
    case .missing: status.isChanged ? Line("removed") : Line("not installed", Style(.yellow))
    }
  }
}
