import JSONText
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// The board as a page that loads nothing from the network. It is the same page for each source of data.
package enum HTMLBoard {
  /// The page as an MCP App, which holds no tasks and is sent them by its host.
  package static var app: String { selfContained(data: ["source": "app"]) }

  /// The page with a board's tasks inside it.
  package static func snapshot(of board: Board, comments: [UniqueID: [TaskComment]], context: Context) -> String {
    let tasks = board.columns.flatMap(\.tasks)
    let details = tasks.map { DetailView(task: $0, comments: comments[$0.id] ?? [], context: context).json }
    let snapshot: JSON = [
      "board": BoardView.json(of: tasks, on: board, context: context), "details": .array(details),
      "date": JSON(context.now),
    ]
    return selfContained(data: ["source": "snapshot", "snapshot": snapshot])
  }

  /// What the page needs, beside an intent's answer, in order to draw that answer.
  package static func view(of subject: Intent.Subject, context: Context) -> JSON {
    switch subject {
    case .list(let tasks): ["board": BoardView.json(of: tasks, on: nil, context: context), "isList": true]
    case .detail(let detail): ["detail": DetailView(detail, context: context).json]
    case .added(let task): ["detail": DetailView(task: task, context: context).json]
    case .board(let board, let limit):
      ["board": BoardView.json(of: board.columns.flatMap { $0.tasks.prefix(limit) }, on: board, context: context)]
    }
  }

  // MARK: The served page

  static let scriptPath = "/app.js"
  static let stylePath = "/app.css"

  /// It holds no task data, and its script and style sheet come from the server.
  static func served(isReadOnly: Bool) -> [UInt8] {
    page(
      data: ["source": "server", "readOnly": .bool(isReadOnly)], head: #"<link rel="stylesheet" href="\#(stylePath)">"#,
      script: #"<script type="module" src="\#(scriptPath)"></script>"#)
  }

  // MARK: Putting it together

  private static func selfContained(data: JSON) -> String {
    let policy =
      "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
      + "form-action 'none'"
    let head = #"<meta http-equiv="Content-Security-Policy" content="\#(policy)"><style>\#(PageFiles.style)</style>"#
    let bytes = page(data: data, head: head, script: #"<script type="module">\#(PageFiles.script)</script>"#)
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func page(data: JSON, head: String, script: String) -> [UInt8] {
    var page = PackageResources.board_html
    page = page.replacing("{{head}}".utf8, with: head.utf8)
    page = page.replacing("{{script}}".utf8, with: script.utf8)
    // The data goes in last, so that a placeholder in a task's text stays as it is.
    return page.replacing("{{data}}".utf8, with: escapedForScript(schema.adding(data)))
  }

  /// What the page has to know of Transit's own declarations.
  private static var schema: JSON {
    let columns = Board.Stage.allCases.map { stage -> JSON in
      [
        "name": .string(stage.rawValue), "short": .string(stage.shortName),
        "status": .string(stage.baseStatus.rawValue),
      ]
    }
    let views = QuickView.all.map { view -> JSON in
      ["key": .string(String(view.key)), "name": .string(view.name), "query": .string(view.query)]
    }
    return [
      "version": .string(Release.version), "recentHours": .number(Board.recentHours), "columns": .array(columns),
      "statuses": JSON(Status.allCases.map(\.rawValue)), "fields": .array(Field.all.map(schema)),
      "quickViews": .array(views), "colors": JSON(ProjectColor.suggestions.map(\.hex)),
    ]
  }

  private static func schema(of field: Field) -> JSON {
    var choices: [String] = []
    if case .choice(let declared) = field.kind { choices = declared.names }
    let kind =
      switch field.kind {
      case .choice: "choice"
      case .text: "text"
      case .day: "day"
      case .set: "set"
      case .map: "map"
      case .project: "project"
      case .link: "link"
      case .links: "links"
      }
    let shortcut = Field.byBoardKey.first { $0.value == field }?.key
    return [
      "key": .string(field.key.rawValue), "label": .string(field.label), "kind": .string(kind),
      "choices": JSON(choices),
      "required": .bool(field.isRequired), "standard": JSON(field.defaultValue?.summary),
      "example": .string(field.example),
      "addKey": .string(field.addKey), "removeKey": .string(field.removeKey),
      "shortcut": JSON(shortcut.map { String($0) }),
    ]
  }

  /// The JSON's text with every "<" escaped, so that nothing in it can end the element that holds it.
  private static func escapedForScript(_ data: JSON) -> [UInt8] {
    let pieces = Array(data.compactText.utf8).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
    return Array(pieces.joined(separator: "\\u003c".utf8))
  }
}
