import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let link = Command(
    name: "link", group: .setup, summary: "Use another repository's tracker from this one",
    operands: [Operand(Placeholder("PATH", .folders), count: .optional)], options: [linkedProject, remove],
    examples: ["link ../tasks --project Web", "link .", "link --remove"],
    details:
      "Commands here then act on that tracker, and a closing commit here moves the task there. `transit link .` in a main "
      + "checkout makes all its linked work trees share its tasks."
  ) { invocation, session in
    guard invocation.has(remove) == invocation.operands.isEmpty else {
      throw UsageError(cause: "`transit link` takes either PATH or --remove.", fix: "See `transit help link`.")
    }
    guard let path = invocation.operands.first else {
      let old = try Tracker.unlink(in: session.context)
      return try session.result(["tracker": .null, "projectId": .null, "hooks": .array([])]) {
        [Line(old.map { "No longer linked to \($0)" } ?? "This repository was not linked")]
      }
    }
    let report = try Tracker.link(to: path, project: invocation.value(linkedProject), in: session.context)
    let json: JSON = [
      "tracker": .string(report.tracker.root), "projectId": JSON(report.project?.value.id.description),
      "hooks": JSON(report.hooks),
    ]
    try session.result(json) {
      [Line("Linked to \(report.tracker.root)" + (report.project.map { ", adding to \($0.value.name)" } ?? ""))]
    }
    session.console.explain(report.hooks)
  }

  private static let linkedProject = Option(
    "project", "p", value: .project, help: "The project that tasks added here go to")
  private static let remove = Option("remove", help: "Remove the link")
}
