import JSONText
import Markdown
import TransitKit
import TransitOperations
import UnicodeText

/// The board as one page that needs no network: a snapshot with its data inside, or an MCP App that is sent it.
package enum HTMLBoard {
  package static var app: String { page(snapshot: .null) }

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
      return view(of: [detail.task], today: today, comments: [detail.task.id: detail.comments])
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
    let extras = tasks.map { task in
      let items = task.checklist
      let card: JSON = [
        "color": JSON(task.project.map { "#" + Int($0.color.rgb).padded(to: 6, radix: 16) }),
        "done": .number(items.count(where: \.isChecked)), "items": .number(items.count),
        "overdue": .bool(task.isOverdue(on: today)),
      ]
      guard let comments else { return (task.id.description, card) }
      let rendered = (comments[task.id] ?? []).map {
        JSON($0).adding(["html": .string(SafeHTML(markdown: $0.text).text)])
      }
      return (
        task.id.description,
        card.adding(["html": .string(SafeHTML(markdown: task.description).text), "comments": .array(rendered)])
      )
    }
    return ["tasks": .object(extras)]
  }

  private static func page(snapshot: JSON) -> String {
    let data: JSON = [
      "version": .string(Release.version), "recentHours": .number(Board.recentHours),
      "segments": JSON(Board.Stage.allCases.map(\.shortName)), "statuses": JSON(Status.allCases.map(\.rawValue)),
      "handoffs": .object(
        Status.allCases.compactMap { status in status.handoffLabel.map { (status.rawValue, .string($0)) } }),
      "snapshot": snapshot,
    ]
    // With no "<", nothing in the data can end the element that holds it.
    let inert = Array(data.compactText.utf8).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
    let parts = [
      ("{{style}}", PackageResources.board_css), ("{{script}}", PackageResources.host_js + PackageResources.board_js),
      ("{{data}}", Array(inert.joined(separator: "\\u003c".utf8))),
    ]
    return String(
      decoding: parts.reduce(PackageResources.board_html) { $0.replacing($1.0.utf8, with: $1.1) }, as: UTF8.self)
  }
}
