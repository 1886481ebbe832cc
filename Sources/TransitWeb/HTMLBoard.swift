import JSONText
import Markdown
import TransitKit
import TransitOperations
import UnicodeText

/// The board as one page that needs no network.
package enum HTMLBoard {
  /// The page as an MCP App, which holds no tasks and is sent them by its host.
  package static var app: String { page(snapshot: .null) }

  /// The page with a board's tasks inside it.
  package static func snapshot(of board: Board, comments: [UniqueID: [TaskComment]], context: Context) -> String {
    let view = view(of: board.columns.flatMap(\.tasks), today: context.today, comments: comments)
    return page(snapshot: [
      "result": JSON(board), "view": view.adding(["older": .number(board.olderCount)]), "date": JSON(context.now),
    ])
  }

  /// What the page needs, beside an intent's answer, in order to draw that answer.
  package static func view(of subject: Intent.Subject, today: Day) -> JSON {
    switch subject {
    case .list(let tasks):
      return view(of: tasks, today: today, comments: nil)
    case .detail(let detail):
      return view(of: [detail.task], today: today, comments: [detail.task.id: detail.allComments.map(\.comment)])
    case .added(let task):
      return view(of: [task], today: today, comments: [:]).adding(["task": JSON(described: task)])
    case .board(let board, let limit):
      let tasks = board.columns.flatMap { $0.tasks.prefix(limit) }
      return view(of: tasks, today: today, comments: nil).adding(["older": .number(board.olderCount)])
    }
  }

  /// What the page shows beyond a task's usual JSON.
  ///
  /// - Parameter comments: Nil leaves out the rendered texts, which only a task's detail needs.
  private static func view(of tasks: [TransitTask], today: Day, comments: [UniqueID: [TaskComment]]?) -> JSON {
    let views = tasks.map { task in
      var view = card(of: task, today: today)
      if let comments { view = view.adding(renderedTexts(of: task, comments: comments[task.id] ?? [])) }
      return (task.id.description, view)
    }
    return ["tasks": .object(views)]
  }

  private static func card(of task: TransitTask, today: Day) -> JSON {
    let checklist = task.checklist
    let color = task.project.map { "#" + Int($0.color.rgb).padded(to: 6, radix: 16) }
    return [
      "color": JSON(color),
      "done": .number(checklist.checkedCount),
      "items": .number(checklist.items.count),
      "overdue": .bool(task.isOverdue(on: today)),
      "plan": .array(planBadges(of: task).map { ["style": .string($0.style), "text": .string($0.text)] }),
    ]
  }

  /// A task's place in the plan. Each style is a list of classes in the page's style sheet.
  private static func planBadges(of task: TransitTask) -> [(style: String, text: String)] {
    var badges: [(style: String, text: String)] = []
    if let priority = task[.priority] { badges.append(("badge \(priority.rawValue)", priority.rawValue)) }
    if task.isApproved { badges.append(("badge approved", "approved")) }
    if task.isBlocked {
      let blockers = task.openBlockerLabels
      badges.append(("fact alarm", blockers.isEmpty ? "Blocked" : "Blocked by \(blockers.listedInBrief())"))
    }
    if task.children.total > 0 { badges.append(("fact", task.children.summary)) }
    if let parent = task.parent { badges.append(("fact", "Part of \(parent.label)")) }
    if let assignee = task[.assignee] { badges.append(("fact", "@" + assignee)) }
    if let milestone = task[.milestone] { badges.append(("fact", "◆ " + milestone)) }
    if let claim = task.claim {
      badges.append(claim.stands ? ("fact", "⚑ " + claim.actor) : ("fact alarm", "⚐ \(claim.actor), expired"))
    }
    if let branch = task.shownVersion?.place.name ?? task.claim?.branch { badges.append(("fact", "on " + branch)) }
    if task.awaitsMerge { badges.append(("badge handoff", "waits for merge")) }
    return badges
  }

  private static func renderedTexts(of task: TransitTask, comments: [TaskComment]) -> JSON {
    let renderedComments = comments.map { JSON($0).adding(["html": html(of: $0.text)]) }
    return ["html": html(of: task.description), "comments": .array(renderedComments)]
  }

  private static func html(of markdown: String) -> JSON { .string(SafeHTML(markdown: markdown).text) }

  private static func page(snapshot: JSON) -> String {
    let handoffs = Status.allCases.compactMap { status -> (String, JSON)? in
      guard let label = status.handoffLabel else { return nil }
      return (status.rawValue, .string(label))
    }
    let data: JSON = [
      "version": .string(Release.version),
      "recentHours": .number(Board.recentHours),
      "segments": JSON(Board.Stage.allCases.map(\.shortName)),
      "statuses": JSON(Status.allCases.map(\.rawValue)),
      "handoffs": .object(handoffs),
      "snapshot": snapshot,
    ]
    var page = PackageResources.board_html
    page = page.replacing("{{style}}".utf8, with: PackageResources.board_css)
    page = page.replacing("{{script}}".utf8, with: PackageResources.host_js + PackageResources.board_js)
    // The data goes in last, so that a placeholder in a task's text stays as it is.
    page = page.replacing("{{data}}".utf8, with: escapedForScript(data))
    return String(decoding: page, as: UTF8.self)
  }

  /// The JSON's text with every "<" escaped, so that nothing in it can end the element that holds it.
  private static func escapedForScript(_ data: JSON) -> [UInt8] {
    let pieces = Array(data.compactText.utf8).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
    return Array(pieces.joined(separator: "\\u003c".utf8))
  }
}
