import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let initialize = Command(
    name: "init", group: .setup, summary: "Start a tracker here, or set up a fresh clone",
    options: [firstProject, noHooks],
    examples: ["init --project Web", "init"],
    details:
      "Creates .transit/ if there is none, sets up the merge driver and the hooks, and fetches the counter. It is safe "
      + "to repeat, and commits nothing."
  ) { invocation, session in
    session.console.progress.start("Fetching the counter")
    let report = try Tracker.initialize(
      in: session.context, project: invocation.value(firstProject), installsHooks: !invocation.has(noHooks))
    let json: JSON = [
      "root": .string(report.tracker.root), "created": .bool(report.isNew),
      "projectId": JSON(report.project?.value.id.description),
      "hooks": JSON(report.hooks),
    ]
    try session.result(json) {
      let installed = report.hooks.filter { $0.state == .installed }.count
      let parts = [
        "merge driver", installed == 0 ? nil : installed == Hook.allCases.count ? "hooks" : "some hooks",
        report.counterRemote.map { "counter from \($0)" },
      ]
      return [
        report.isNew ? Line("Created .transit/ in \(report.tracker.root)") : nil,
        report.project.map { $0.value.confirmation($0.isNew ? "added" : "exists") },
        Line("This clone is set up: ") + Line(parts.compactMap(\.self).joined(separator: ", "), .dim),
      ].compactMap(\.self)
    }
    session.console.explain(report.hooks)
    if report.lacksProjects {
      session.console.hint("Next, add a project: `transit project add NAME`.")
    } else if report.isNew {
      session.console.hint("Next, `transit add \"A first task\"`, and commit .transit/ with your code.")
    }
  }

  private static let firstProject = Option("project", "p", value: "NAME", help: "Add this project, unless it exists")
  private static let noHooks = Option("no-hooks", help: "Install no git hooks")
}
