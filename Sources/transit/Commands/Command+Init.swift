import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let initialize = Command(
    name: "init", group: .setup, summary: "Start a tracker here, or set up a fresh clone",
    options: [firstProject, mergeStyle, noHooks],
    examples: ["init --project Web", "init"],
    details:
      "Creates .transit/ if there is none, sets up the merge driver and the hooks, and fetches the counter. It is safe "
      + "to repeat, and commits nothing."
  ) { invocation, session in
    session.console.progress.start("Fetching the counter")
    let report = try Initialization.run(
      in: session.context, project: invocation.value(firstProject), installsHooks: !invocation.has(noHooks),
      mergeStyle: invocation.value(mergeStyle))
    let json: JSON = [
      "root": .string(report.root), "created": .bool(report.isNew),
      "projectId": JSON(report.project?.value.id.description),
      "hooks": JSON(report.hooks),
    ]
    try session.result(json) { confirmation(of: report) }
    session.console.explain(report.hooks)
    if report.lacksProjects {
      session.console.hint("Next, add a project: `transit project add NAME`.")
    } else if report.isNew {
      session.console.hint("Next, `transit add \"A first task\"`, and commit .transit/ with your code.")
    }
  }

  private static let firstProject = Option("project", "p", value: "NAME", help: "Add this project, unless it exists")
  private static let mergeStyle = Option(
    "merge", value: Placeholder("STYLE", .words(["file", "fields"])),
    help: "Merge a task as a whole file, or by its fields")
  private static let noHooks = Option("no-hooks", help: "Install no git hooks")

  private static func confirmation(of report: SetupReport) -> [Line] {
    var lines: [Line] = []
    if report.isNew { lines.append(Line("Created .transit/ in \(report.root)")) }
    if let project = report.project { lines.append(project.value.confirmation(project.isNew ? "added" : "exists")) }

    var parts = ["merge driver"]
    let installed = report.hooks.count { $0.state == .installed }
    if installed > 0 { parts.append(installed == Hook.allCases.count ? "hooks" : "some hooks") }
    if let remote = report.counterRemote { parts.append("counter from \(remote)") }
    lines.append(Line("This clone is set up: ") + Line(parts.joined(separator: ", "), .dim))
    return lines
  }
}
