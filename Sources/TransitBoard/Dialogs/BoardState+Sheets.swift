import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// What each sheet shows.
extension BoardState {
  func page(of sheet: Sheet) -> Page {
    switch sheet.kind {
    case .detail(let id): detailPage(of: id)
    case .version(let version): versionPage(of: version)
    case .offerToTake: offerPage
    case .filter: filterPage
    case .settings: settingsPage
    case .older: olderPage
    case .help: helpPage
    case .noProject: noProjectPage
    }
  }

  func paragraph(_ text: String, _ style: Style = .plain) -> [Row] {
    Line(text, style).wrapped(to: layout.dialogContentWidth).map { Row($0) }
  }

  private var noProjectPage: Page {
    Page(
      title: Line("New task", .bold),
      rows: paragraph("A task belongs to a project, and there is none yet. Add one in Settings."),
      buttons: [Button(",", "Settings", .show(.settings))])
  }

  private var filterPage: Page {
    var rows = catalog.projects.filter { !$0.isArchived || filter.projects.contains($0.id) }.map { project in
      let choice = Line.checkbox(filter.projects.contains(project.id)) + " " + project.line
      return Row(withOpenCount(choice, of: project), action: .toggleProject(project.id))
    }
    if rows.isEmpty { rows = paragraph("There is no project yet.", .dim) }
    if filter.otherCount > 0 {
      rows += [Row()] + paragraph("The board was opened with \(filter.otherCount.counting("other filter")) too.", .dim)
    }
    return Page(title: Line("Filter by project", .bold), rows: rows, buttons: [Button("c", "Clear", .clearFilter)])
  }

  private func withOpenCount(_ line: Line, of project: Project) -> Line {
    line.spread(from: Line("\(catalog.openCount(in: project)) open", .dim), over: layout.dialogContentWidth)
  }

  // MARK: Settings

  private var settingsPage: Page {
    let blocks = [projectSettings, syncSettings, [Row(Line("Transit \(version)", .dim))]]
    return Page(
      title: Line("Settings", .bold), rows: Array(blocks.joined(separator: [Row()])),
      buttons: [Button("a", "Add project", .addProject)])
  }

  private var projectSettings: [Row] {
    var rows = [Row(Line("Projects", .bold))]
    for project in catalog.projects.active {
      let initial = project.name.trimmed.prefix(1).uppercased()
      let icon = Line(" \(initial) ", Style(project.style.color, bold: true, reversed: true))
      rows.append(Row(withOpenCount(icon + Line(" " + project.name), of: project), action: .editProject(project.id)))
    }
    if catalog.projects.isEmpty { rows += paragraph("No projects yet. Tasks need one to belong to.", .dim) }
    let invitation: Line = catalog.projects.isEmpty ? " Add your first project" : " Add a project"
    rows.append(Row(Line(" + ", .accent) + invitation, action: .addProject))
    return rows
  }

  private var syncSettings: [Row] {
    var rows = [
      Row(Line("Sync", .bold)),
      Row(.checkbox(syncState?.isOn ?? true) + " Sync with the remote", action: .toggleSync),
    ]
    rows += paragraph("While it is off, nothing is fetched or pushed, and no number is taken from the remote.", .dim)
    if let fetchObstacle { rows += paragraph(fetchObstacle, Style(.red)) }
    return rows
  }

  // MARK: History

  private var olderPage: Page {
    let title = Line("History", .bold) + Line(" (\(shown.older.count))", .dim)
    guard !shown.older.isEmpty else {
      return Page(title: title, rows: paragraph("Nothing was finished over \(Board.recentHours) hours ago.", .dim))
    }
    return Page(title: title, rowCount: shown.older.count, buttons: []) { row in
      olderRow(of: catalog.tasks[shown.older[row]])
    }
  }

  private func olderRow(of task: TransitTask) -> Row {
    let mark = task.status == .done ? Line("✓", Status.done.style) : Line("✗", .dim)
    let projectDot = Line("●", task.project?.style ?? .dim)
    let summary = mark + " " + task.numberLine.padded(to: 6) + " " + projectDot + " " + task.nameLine
    let date = Line(task.completionDate.map(dates.text) ?? "", .dim)
    return Row(summary.spread(from: date, over: layout.dialogContentWidth), action: .open(task.id))
  }

  // MARK: Help

  private static let keyHelp: [(keys: String, meaning: String)] = [
    ("←↓↑→ hjkl", "Select a card; g and G go to the ends"),
    ("H L ⇧← ⇧→", "Move the card, or drag it with the mouse"),
    ("enter", "Open the card; J and K step to the next and back"),
    ("space", "Mark cards for one action; esc unmarks"),
    ("m p", "Set its status, its priority"),
    ("@ # M B", "Set its assignee, a tag, its milestone, a blocker"),
    ("y n", "Approve it, or reject it with a comment"),
    ("w W", "Claim it, or release it"),
    ("z", "One line for each card, or whole cards"),
    ("1 2 3 4", "Waiting for me, mine, ready; sort by priority"),
    ("a", "Add a task"),
    ("e", "Edit it in a form"),
    ("E", "Edit its file in your editor"),
    ("c", "Comment on it"),
    ("x", "Abandon or restore it"),
    ("t", "Take its latest version from another branch"),
    ("b", "Show all branches, or this checkout alone"),
    ("/", "Search, also as in type:bug #v2; esc clears"),
    ("f", "Filter by project"),
    ("o", "History: what was finished earlier"),
    (",", "Settings: projects and sync"),
    ("s", "Sync: commit tasks, pull and push"),
    ("u", "Undo"),
    ("q", "Quit"),
  ]

  private var helpPage: Page {
    let lines = Self.keyHelp.flatMap { keys, meaning in
      Line(meaning).hanging(after: Line(keys, .accent).padded(to: 11), width: layout.dialogContentWidth)
    }
    return Page(title: Line("Keys", .bold), rows: lines.map { Row($0) })
  }
}
