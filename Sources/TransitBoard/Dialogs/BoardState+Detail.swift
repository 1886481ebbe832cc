import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

extension BoardState {
  func detailPage(of id: UniqueID) -> Page {
    guard let task = catalog.task(id) else {
      return Page(title: Line("Task", .bold), rows: paragraph("This task is no longer in the work tree.", .dim))
    }
    let width = layout.dialogContentWidth
    let notes = notes?.task == id ? notes?.value : nil
    func section(_ title: String, _ lines: [Line]) -> [Row] {
      lines.isEmpty
        ? [] : ([Line(title + " ", .bold) + .repeating("─", width - title.count - 1, .dim)] + lines).map { Row($0) }
    }
    let description = MarkdownLine.all(in: task.description, width: width).map {
      Row($0.line, action: $0.checkbox.map { .tick(position: $0) })
    }
    let problems = task.problems.flatMap {
      Line("Line \($0.line): \($0.cause) \($0.fix)").hanging(after: task.flagLine + " ", width: width)
    }
    let history = (notes?.history ?? []).flatMap { entry in
      (entry.line + Line("  " + (entry.author ?? "not committed"), .dim))
        .hanging(after: Line(dates.text(entry.date), .dim).padded(to: 12), width: width)
    }
    let blocks = [
      (Line(task.name, .bold).wrapped(to: width) + facts(of: task, width: width)).map { Row($0) },
      problems.map { Row($0) }, description,
      section("Metadata", Line.pairs(task.metadata.sorted(by: <).map { ($0, Line($1)) }, width: width)),
      section("Comments", (notes?.comments ?? []).flatMap { $0.lines(width: width, dates: dates) }),
      section("History", history),
    ]
    var page = Page(
      title: task.numberLine, rows: Array(blocks.filter { !$0.isEmpty }.joined(separator: [Row()])),
      buttons: [
        Button("e", "Edit", .edit), Button("E", "File", .openEditor), Button("c", "Comment", .comment),
        Button("x", task.status == .abandoned ? "Restore" : "Abandon", .abandonOrRestore), Button("u", "Undo", .undo),
      ])
    page.border = task.project?.style ?? .dim
    return page
  }

  private func facts(of task: TransitTask, width: Int) -> [Line] {
    let parts = [
      task.typeLine.badge(palette.canTint), task.statusLine, task.project?.line ?? Line(), Card.progress(of: task),
      task.dueLine(dates), task.tagsLine,
    ]
    return Line(joining: parts, separator: "  ").wrapped(to: width)
  }
}

extension Line {
  /// Labels in a column, each with its value wrapped beside it.
  package static func pairs(_ pairs: [(String, Line)], width: Int?) -> [Line] {
    let column = min(30, pairs.map(\.0.displayWidth).max() ?? 0)
    return pairs.flatMap { $1.hanging(after: Line($0, .dim).padded(to: column) + "  ", width: width) }
  }
}
