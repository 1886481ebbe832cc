import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let projectAdd = Command(
    name: "project add", group: .setup, summary: "Add a project", operands: [Operand("NAME")],
    options: [projectDescription, projectColor, gitRepo],
    examples: ["project add Web", ##"project add "iOS app" --color "#ff8800" --description "The phone client""##]
  ) { invocation, session in
    let values = try projectValues(invocation, session, name: invocation.operands[0])
    let project = try session.tracker().addProject(values)
    try session.result(JSON(project, activeTaskCount: 0)) { [project.confirmation("added")] }
  }

  static let projectEdit = Command(
    name: "project edit", group: .setup, summary: "Change a project", operands: [Operand(.project)],
    options: [projectName, projectDescription, projectColor, gitRepo],
    examples: ["project edit Web --name Website --color teal"]
  ) { invocation, session in
    try invocation.requireOwnOptions()
    let edit = try projectValues(invocation, session, name: invocation.value(projectName))
    try change(invocation.operands[0], by: edit, saying: "changed", session)
  }

  static let projectArchive = Command(
    name: "project archive", group: .setup, summary: "Put away a project that has no open tasks",
    operands: [Operand(.project)], examples: ["project archive Web"],
    details: "It then takes no new tasks, and only `project list --all` shows it. Its tasks stay as they are."
  ) { invocation, session in
    try setArchived(true, invocation, session)
  }

  static let projectUnarchive = Command(
    name: "project unarchive", group: .setup, summary: "Bring an archived project back",
    operands: [Operand(Placeholder("PROJECT", .archivedProjects))], examples: ["project unarchive Web"]
  ) { invocation, session in
    try setArchived(false, invocation, session)
  }

  static let projectList = Command(
    name: "project list", group: .setup, summary: "List projects, with their open tasks counted",
    options: [includeArchived], isDefault: true,
    examples: ["project list"]
  ) { invocation, session in
    let tracker = try session.tracker()
    let (projects, problems) = try tracker.reader.projectsWithOpenCounts(
      includingArchived: invocation.has(includeArchived))
    session.console.warn(of: problems)
    let total = projects.isEmpty ? try tracker.projects().count : projects.count
    try session.longResult(.array(projects.map(JSON.init)), from: tracker) {
      guard !projects.isEmpty else {
        session.console.note(
          Line(
            total == 0
              ? "No projects yet. Add one with `transit project add NAME`."
              : "Every project is archived. `transit project list --all` shows them.", .dim))
        return []
      }
      return session.lines(of: projectTable(projects))
    }
  }

  private static let projectName = Option(
    "name", value: "NAME", help: "The name; its file and its tasks stay as they are")
  private static let projectDescription = Option(
    "description", "d", value: "TEXT", help: "What the project is, or - to read standard input")
  private static let projectColor = Option(
    "color", value: Placeholder("COLOR", .words(ProjectColor.suggestions.map(\.description))),
    help: "A name such as teal, or hex such as #ff8800")
  private static let gitRepo = Option(
    "git-repo", value: "URL", help: "The project's repository; an empty one removes it")

  private static let includeArchived = Option("all", "a", help: "Include archived projects")

  private static func setArchived(_ isArchived: Bool, _ invocation: Invocation, _ session: Session) throws {
    var edit = ProjectEdit()
    edit.isArchived = isArchived
    try change(invocation.operands[0], by: edit, saying: isArchived ? "archived" : "unarchived", session)
  }

  private static func change(_ reference: String, by edit: ProjectEdit, saying what: String, _ session: Session) throws
  {
    let tracker = try session.tracker()
    let before = try tracker.projects()
    let project = try tracker.editProject(reference, edit)
    try session.result(JSON(project, activeTaskCount: openCount(of: project, in: tracker))) {
      [project.confirmation(before.contains(project) ? "unchanged" : what)]
    }
  }

  private static func openCount(of project: Project, in tracker: Tracker) throws -> Int {
    let counts = try tracker.reader.projectsWithOpenCounts(includingArchived: true).projects
    return counts.first { $0.project.id == project.id }?.openCount ?? 0
  }

  private static func projectTable(_ projects: [(project: Project, openCount: Int)]) -> Table {
    let columns: [Table.Column] = [
      .init("Project", .shrinks(to: 20)), .init("Open"), .init("Colour", .drops(rank: 0)),
      .init("Description", .shrinks(to: 20)), .init("Repository", .drops(rank: 1)),
    ]
    let rows = projects.map { project, openCount in
      [
        project.isArchived ? project.line + Line(" (archived)", .dim) : project.line, Line("\(openCount)"),
        Line(project.color.description, .dim), Line(project.description.trimmed),
        Line(project.gitRepo ?? "", .dim),
      ]
    }
    return Table(columns: columns, rows: rows)
  }

  private static func projectValues(_ invocation: Invocation, _ session: Session, name: String?) throws -> ProjectEdit {
    ProjectEdit(
      name: name, description: try invocation.value(projectDescription).map(session.text),
      color: try invocation.value(projectColor).map(ProjectColor.init), gitRepo: invocation.value(gitRepo))
  }
}
