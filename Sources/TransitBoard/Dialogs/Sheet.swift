import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// A dialog to read or to choose from. Its contents come from the board's state, so they are always current.
struct Sheet: Sendable {
  enum Kind: Equatable, Sendable {
    case detail(UniqueID)
    case filter, settings, older, help, noProject
  }

  let kind: Kind
  var cursor: Int?
  var firstRow = 0

  init(_ kind: Kind) { self.kind = kind }
}

extension BoardState {
  func page(of sheet: Sheet) -> Page {
    switch sheet.kind {
    case .detail(let id): detailPage(of: id)
    case .filter: filterPage
    case .settings: settingsPage
    case .older: olderPage
    case .help: helpPage
    case .noProject:
      Page(
        title: Line("New task", .bold),
        rows: paragraph("A task belongs to a project, and there is none yet. Add one in Settings."),
        buttons: [Button(",", "Settings", .show(.settings))])
    }
  }

  func paragraph(_ text: String, _ style: Style = .plain) -> [Row] {
    Line(text, style).wrapped(to: layout.dialogContentWidth).map { Row($0) }
  }

  private var filterPage: Page {
    let rows = catalog.projects.map { project in
      Row(
        withOpenCount(.checkbox(chosenProjects.contains(project.id)) + " " + project.line, of: project),
        action: .toggleProject(project.id))
    }
    return Page(
      title: Line("Filter by project", .bold), rows: rows.isEmpty ? paragraph("There is no project yet.", .dim) : rows,
      buttons: [Button("c", "Clear", .clearFilter)])
  }

  private var settingsPage: Page {
    let projects = catalog.projects.map { project in
      let initial = Line(
        " \(project.name.trimmed.prefix(1).uppercased()) ", Style(project.style.color, bold: true, reversed: true))
      return Row(withOpenCount(initial + Line(" " + project.name), of: project), action: .editProject(project.id))
    }
    let prompt = projects.isEmpty ? paragraph("No projects yet. Tasks need one to belong to.", .dim) : []
    let add = Row(
      Line(" + ", .accent) + (projects.isEmpty ? " Add your first project" : " Add a project"), action: .addProject)
    let toggle = Row(.checkbox(syncState?.isOn ?? true) + " Sync with the remote", action: .toggleSync)
    let rows = [
      [Row(Line("Projects", .bold))], projects, prompt, [add, Row(), Row(Line("Sync", .bold)), toggle],
      paragraph("While it is off, nothing is fetched or pushed, and no number is claimed from the remote.", .dim),
      fetchObstacle.map { paragraph($0, Style(.red)) } ?? [], [Row(), Row(Line("Transit \(version)", .dim))],
    ]
    return Page(
      title: Line("Settings", .bold), rows: rows.flatMap(\.self), buttons: [Button("a", "Add project", .addProject)])
  }

  private var olderPage: Page {
    let title = Line("History", .bold) + Line(" (\(shown.older.count))", .dim)
    guard !shown.older.isEmpty else {
      return Page(title: title, rows: paragraph("Nothing was finished over \(Board.recentHours) hours ago.", .dim))
    }
    return Page(title: title, rowCount: shown.older.count, buttons: []) { row in
      let task = catalog.tasks[shown.older[row]]
      let mark = task.status == .done ? Line("✓", Status.done.style) : Line("✗", .dim)
      let left =
        mark + " " + task.numberLine.padded(to: 6) + " " + Line("●", task.project?.style ?? .dim) + " " + task.nameLine
      let date = Line(task.completionDate.map(dates.text) ?? "", .dim)
      return Row(left.spread(from: date, over: layout.dialogContentWidth), action: .open(task.id))
    }
  }

  private var helpPage: Page {
    let keys = [
      ("←↓↑→ hjkl", "Select a card; g and G go to the ends"), ("H L ⇧← ⇧→", "Move the card, or drag it with the mouse"),
      ("enter", "Open the card; space ticks an item there"), ("a", "Add a task"), ("e", "Edit it in a form"),
      ("E", "Edit its file in your editor"), ("c", "Comment on it"), ("x", "Abandon or restore it"),
      ("/", "Search; esc clears"), ("f", "Filter by project"), ("o", "History: what was finished earlier"),
      (",", "Settings: projects and sync"), ("s", "Sync: commit tasks, pull and push"), ("u", "Undo"), ("q", "Quit"),
    ]
    let lines = keys.flatMap {
      Line($1).hanging(after: Line($0, .accent).padded(to: 11), width: layout.dialogContentWidth)
    }
    return Page(title: Line("Keys", .bold), rows: lines.map { Row($0) })
  }

  private func withOpenCount(_ line: Line, of project: Project) -> Line {
    line.spread(from: Line("\(catalog.openCount(in: project)) open", .dim), over: layout.dialogContentWidth)
  }
}
