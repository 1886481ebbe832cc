import JSONText
import Markdown
import TransitKit
import TransitOperations
import TransitPresentation

/// A task with all that its page shows.
struct DetailView {
  let task: TransitTask
  var comments: [TaskComment] = []
  var related = RelatedTasks()
  var history: [HistoryEntry] = []
  var commits: [TaskDetail.Commit] = []
  let context: Context

  private var dates: RelativeDates { RelativeDates(now: context.now, zone: context.zone) }

  var json: JSON {
    CardView(task, context: context).json.adding([
      "description": .string(task.description), "html": Self.html(of: task.description),
      "checklist": JSON(task.checklist), "maps": maps, "claim": .string(task.claimLine(dates).plainText),
      "problems": JSON((task.problems + task.notices).map { "Line \($0.line): \($0.cause) \($0.fix)" }),
      "comments": .array(comments.map { JSON($0).adding(["html": Self.html(of: $0.text)]) }),
      "related": relatedSections, "versions": versions, "path": .string(task.path),
      "history": .array(
        history.map { ["date": JSON($0.date), "author": JSON($0.author), "text": .string($0.line.plainText)] }),
      "commits": .array(
        commits.map {
          ["date": JSON($0.date), "hash": .string(String($0.hash.prefix(7))), "text": .string($0.subject)]
        }),
    ])
  }

  static func html(of markdown: String) -> JSON { .string(SafeHTML(markdown: markdown).text) }

  private var maps: JSON {
    .object(Field.all.filter { $0.kind == .map }.map { ($0.key.rawValue, JSON(task.fields[$0.key]?.entries ?? [:])) })
  }

  private var relatedSections: JSON {
    let sections = related.linkedSections(of: task, width: nil).filter { !$0.lines.isEmpty }
    return .array(
      sections.map { title, lines in
        let items = lines.map { line, task -> JSON in
          ["text": .string(line.plainText), "card": task.map { CardView($0, context: context).json } ?? .null]
        }
        return ["title": .string(title), "items": .array(items)]
      })
  }

  private var versions: JSON {
    .array(
      (task.elsewhere ?? []).map { version in
        let text = version.lines(dates, width: nil).map(\.plainText).joined(separator: " ")
        return ["branch": .string(version.place.name), "text": .string(text)]
      })
  }
}

extension DetailView {
  init(_ detail: TaskDetail, context: Context) {
    self.init(
      task: detail.task, comments: detail.allComments.map(\.comment), related: detail.related,
      commits: detail.commits + detail.commitsElsewhere.map(\.value), context: context)
  }

  /// Reads the task's latest version, wherever that is.
  init(of reference: String, in tracker: Tracker) throws {
    let detail = try tracker.details.detail(of: reference, showsLatest: true)
    self.init(detail, context: tracker.context)
    let hidden = try tracker.details.commitsOnlyOfTasks(in: detail)
    commits.removeAll { hidden.contains($0.hash) }
    history = try tracker.historyHere(of: detail.task)
  }
}
