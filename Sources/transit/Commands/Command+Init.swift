import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let initialize = Command(
    name: "init", group: .setup, summary: "Start a tracker here, or set up a fresh clone",
    options: [firstProject, mergeStyle, noHooks, ownBranch, noBranch],
    examples: ["init --project Web", "init", "init --branch"],
    details:
      "Creates .transit/ if there is none, sets up the merge driver and the hooks, and fetches the counter. It is safe "
      + "to repeat, and commits nothing on the code's branches. --branch is for a team whose main branch is protected."
  ) { invocation, session in
    session.console.progress.start("Fetching the counter")
    let report = try Initialization.run(
      in: session.context, project: invocation.value(firstProject), installsHooks: !invocation.has(noHooks),
      mergeStyle: invocation.value(mergeStyle), place: place(in: invocation))
    let json: JSON = [
      "root": .string(report.root), "created": .bool(report.isNew),
      "projectId": JSON(report.project?.value.id.description),
      "hooks": JSON(report.hooks), "branch": JSON(report.move == .movedBack ? nil : report.branch),
    ]
    try session.result(json) { confirmation(of: report) }
    session.console.explain(report.hooks)
    if let advice = report.move.flatMap(advice) { session.console.hint(advice) }
    if report.lacksProjects {
      session.console.hint("Next, add a project: `transit project add NAME`.")
    } else if report.isNew, report.move == nil {
      session.console.hint("Next, `transit add \"A first task\"`, and commit .transit/ with your code.")
    }
  }

  private static let firstProject = Option("project", "p", value: "NAME", help: "Add this project, unless it exists")
  private static let mergeStyle = Option(
    "merge", value: Placeholder("STYLE", .words(["file", "fields"])),
    help: "Merge a task as a whole file, or by its fields")
  private static let noHooks = Option("no-hooks", help: "Install no git hooks")
  private static let ownBranch = Option(
    "branch", value: "NAME", implying: "transit", help: "Keep the tasks on a branch of their own, named transit or NAME"
  )
  private static let noBranch = Option("no-branch", help: "Move the tasks from their own branch back beside the code")

  private static func place(in invocation: Invocation) throws(UsageError) -> Initialization.Place? {
    guard let name = invocation.value(ownBranch) else { return invocation.has(noBranch) ? .besideCode : nil }
    guard !invocation.has(noBranch) else {
      throw UsageError(cause: "--branch and --no-branch contradict each other.", fix: "Leave out one of them.")
    }
    return .branch(name)
  }

  private static func advice(after move: SetupReport.Move) -> String? {
    switch move {
    case .started, .moved, .joined:
      "Now commit .transit/ with your code: it tells other clones where the tasks are. Each then runs `transit init`."
    case .movedBack: "Commit .transit/ with your code. A clone that still uses the branch follows with `transit init`."
    case .followed: nil
    }
  }

  private static func outcome(of report: SetupReport) -> String? {
    let branch = report.branch ?? ""
    return switch report.move {
    case .started: "Started a tracker on the branch \(branch)"
    case .moved: "Moved the tracker to the branch \(branch)"
    case .joined, .followed: "The tracker is on the branch \(branch)"
    case .movedBack: "Moved the tracker from the branch \(branch) to .transit/ in \(report.root)"
    case nil: report.isNew ? "Created .transit/ in \(report.root)" : nil
    }
  }

  private static func confirmation(of report: SetupReport) -> [Line] {
    var lines: [Line] = []
    if let outcome = outcome(of: report) { lines.append(Line(outcome)) }
    if let project = report.project { lines.append(project.value.confirmation(project.isNew ? "added" : "exists")) }

    var parts = ["merge driver"]
    let installed = report.hooks.count { $0.state == .installed }
    if installed > 0 { parts.append(installed == Hook.allCases.count ? "hooks" : "some hooks") }
    if let remote = report.counterRemote { parts.append("counter from \(remote)") }
    lines.append(Line("This clone is set up: ") + Line(parts.joined(separator: ", "), .dim))
    return lines
  }
}
