import Terminal
import TransitKit
import TransitPresentation

/// The dialog that shows one task in full.
extension BoardState {
  func detailPage(of id: UniqueID) -> Page {
    guard let task = catalog.task(id) else {
      return Page(title: Line("Task", .bold), rows: paragraph("This task is no longer in the work tree.", .dim))
    }
    let rendered = renderDetail(of: task)
    let width = layout.dialogContentWidth
    var blocks = [
      heading(of: task, progress: rendered.progress).map { Row($0) },
      (problems(of: task) + task.noticeLines(width: width)).map { Row($0) },
      section("Later elsewhere", rows: versionRows(of: task)),
      rendered.descriptionRows,
    ]
    blocks += catalog.related(to: task).linkedSections(of: task, width: width).map { title, lines in
      section(title, rows: lines.map { Row($0.line, action: $0.task.map { .open($0.id) }) })
    }
    blocks += [
      section("Metadata", task.metadataLines(width: width)),
      section("Comments", comments(in: rendered)),
      section("History", history(of: task)),
    ]
    let rows = Array(blocks.filter { !$0.isEmpty }.joined(separator: [Row()]))
    var page = Page(title: task.numberLine, rows: rows, buttons: buttons(for: task))
    page.border = task.project?.style ?? .dim
    return page
  }

  /// A task's Markdown at the dialog's width. Only what `renderedDetail` does not already hold is parsed.
  func renderDetail(of task: TransitTask) -> RenderedDetail {
    let comments = loadedNotes(of: task).comments
    return RenderedDetail(of: task, comments: comments, width: layout.dialogContentWidth, reusing: renderedDetail)
  }

  /// A task's comments and history, which are empty until they have been read.
  private func loadedNotes(of task: TransitTask) -> Notes {
    guard let notes, notes.task == task.id else { return Notes() }
    return notes.value
  }

  private func heading(of task: TransitTask, progress: ChecklistProgress) -> [Line] {
    let width = layout.dialogContentWidth
    let facts = [
      task.typeLine.badge(isTinted: palette.canTint), task.statusLine, task.project?.line ?? Line(), progress.line,
      task.dueLine(dates), task.priorityLine, task.planLine, task.assigneeLine, task.milestoneLine, task.tagsLine,
    ]
    let claim = task.claimLine(dates)
    return Line(task.name, .bold).wrapped(to: width) + Line(joining: facts, separator: "  ").wrapped(to: width)
      + (claim.isEmpty ? [] : claim.wrapped(to: width))
  }

  private func problems(of task: TransitTask) -> [Line] {
    task.problems.flatMap { problem in
      let text = Line("Line \(problem.line): \(problem.cause) \(problem.fix)")
      return text.hanging(after: task.flagLine + " ", width: layout.dialogContentWidth)
    }
  }

  private func comments(in rendered: RenderedDetail) -> [Line] {
    zip(rendered.comments, rendered.commentBodies).flatMap { comment, body in [comment.heading(dates: dates)] + body }
  }

  private func history(of task: TransitTask) -> [Line] {
    loadedNotes(of: task).history.flatMap { entry in
      let date = Line(dates.text(entry.date), .dim).padded(to: 12)
      let author = Line("  " + (entry.author ?? "not committed"), .dim)
      return (entry.line + author).hanging(after: date, width: layout.dialogContentWidth)
    }
  }

  private func versionRows(of task: TransitTask) -> [Row] {
    (task.elsewhere ?? []).flatMap { version in
      let lines = version.lines(dates, width: layout.dialogContentWidth)
      return lines.enumerated().map { Row($1, action: $0 == 0 ? .show(.version(version)) : nil) }
    }
  }

  private func section(_ title: String, _ lines: [Line]) -> [Row] { section(title, rows: lines.map { Row($0) }) }

  /// The rows under a ruled title, or nothing if there are none.
  private func section(_ title: String, rows: [Row]) -> [Row] {
    guard !rows.isEmpty else { return [] }
    let label = Line(title + " ", .bold)
    let rule = Line.repeating("─", layout.dialogContentWidth - label.width, .dim)
    return [Row(label + rule)] + rows
  }

  private func buttons(for task: TransitTask) -> [Button] {
    let answers = [Button("y", "Approve", .approve), Button("n", "Reject", .reject)]
    return (task.waitsForPerson ? answers.suffix(task.status == .readyForReview ? 1 : 2) : []) + [
      Button("m", "Status", .openPicker(.status)),
      Button("e", "Edit", .edit),
      task.presence == .here ? Button("E", "File", .openEditor) : Button("t", "Take", .take(from: nil)),
      Button("c", "Comment", .comment),
      Button("x", task.status == .abandoned ? "Restore" : "Abandon", .abandonOrRestore),
      Button("u", "Undo", .undo),
      Button("J", "Next", .step(by: 1)),
    ]
  }
}
