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
    switch (invocation.operands.first, invocation.has(remove)) {
    case (let path?, false): try addLink(to: path, project: invocation.value(linkedProject), session)
    case (nil, true): try removeLink(session)
    default: throw UsageError(cause: "`transit link` takes either PATH or --remove.", fix: "See `transit help link`.")
    }
  }

  private static let linkedProject = Option(
    "project", "p", value: .project, help: "The project that tasks added here go to")
  private static let remove = Option("remove", help: "Remove the link")

  private static func addLink(to path: String, project: String?, _ session: Session) throws {
    let report = try Linking(in: session.context).link(to: path, project: project)
    let json: JSON = [
      "tracker": .string(report.root), "projectId": JSON(report.project?.value.id.description),
      "hooks": JSON(report.hooks),
    ]
    var confirmation = "Linked to \(report.root)"
    if let project = report.project { confirmation += ", adding to \(project.value.name)" }
    try session.result(json) { [Line(confirmation)] }
    session.console.explain(report.hooks)
    guard report.closesAtOnce else { return }
    session.console.hint(
      "A closing commit here closes its task at once, on any branch. With `transit config close merged` it waits for the merge."
    )
  }

  private static func removeLink(_ session: Session) throws {
    let oldTarget = try Linking(in: session.context).unlink()
    try session.result(["tracker": .null, "projectId": .null, "hooks": .array([])]) {
      guard let oldTarget else { return ["This repository was not linked"] }
      return [Line("No longer linked to \(oldTarget)")]
    }
  }
}
