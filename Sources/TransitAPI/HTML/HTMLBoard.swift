import JSONText
import Markdown
import TransitKit
import UnicodeText

/// The board as one page that needs no network: a snapshot with its data inside, or an MCP App that is sent it.
package enum HTMLBoard {
  static var app: String { page(snapshot: .null) }

  package static func snapshot(of board: Board, comments: [UniqueID: [Comment]], surroundings: Surroundings) -> String {
    let view = view(of: board.columns.flatMap(\.tasks), today: surroundings.today, comments: comments)
    return page(snapshot: [
      "result": JSON(board), "view": view.adding(["older": .number(board.olderCount)]), "date": JSON(surroundings.now),
    ])
  }

  /// What the page shows beyond a task's usual JSON.
  ///
  /// - Parameter comments: Nil leaves out the rendered texts, which only a task's detail needs.
  static func view(of tasks: [TransitTask], today: Day, comments: [UniqueID: [Comment]]?) -> JSON {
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
