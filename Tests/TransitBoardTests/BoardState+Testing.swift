import Terminal
import TransitKit
import TransitPresentation

@testable import TransitBoard

/// A tracker with something of everything, at a fixed time.
enum Sample {
  static let now = Timestamp(seconds: 1_798_200_000)

  static let projects = [("API", 1), ("Web", 0)].map { name, color in
    Project(
      id: .project(stem: name), stem: name, name: name, description: "The \(name).",
      color: ProjectColor.suggestions[color],
      gitRepo: nil)
  }

  static func id(_ number: Int) -> UniqueID { .task(path: "\(number)", name: "") }

  static let tasks: [TransitTask] = {
    let rows: [(String, Status?, TaskType)] = [
      ("日本語のとても長いタスクの名前を折り返す", .idea, .documentation), ("Ship it 🚀 👩‍💻", .idea, .feature),
      ("Unreadable", nil, .chore), ("Rate limits", .readyForImplementation, .feature),
      ("Webhook retries", .spec, .research),
      ("Dark mode", .inProgress, .feature), ("Fix the café's login", .readyForReview, .bug),
      ("Cache sessions", .done, .chore),
      ("Custom emoji", .abandoned, .feature), ("Set up CI", .done, .chore),
    ]
    var tasks = zip(1..., rows).map { number, row in
      var task = TransitTask(id: id(number), name: row.0, path: "\(number).md")
      let time = now.adding(seconds: number == 10 ? -9 * 86_400 : number * 60 - 3600)
      (task.number, task.type, task.project) = (number, row.2, projects[number % 2])
      task.lifecycle = row.1.map { task.lifecycle.moved(to: $0, at: time) } ?? task.lifecycle
      return task
    }
    tasks[1].number = nil
    tasks[2].problems = [Problem(path: "3.md", line: 4, cause: "\"soon\" is not a status.", fix: "Use idea.")]
    tasks[4].due = Day(year: 2026, month: 12, day: 20)
    tasks[5].description = "Follow the **system** theme.\n\n- [x] Tokens\n- [ ] Charts"
    (tasks[5].tags, tasks[5].metadata) = (["ui"], ["git.branch": "dark", "ci.run": "7"])
    return tasks
  }()
}

extension BoardState {
  init(width: Int = 120, height: Int = 30, tasks: [TransitTask] = Sample.tasks, projects: [Project] = Sample.projects) {
    self.init(width: width, height: height, palette: Palette(.sixteen), now: Sample.now, zone: .utc, version: "1.2.3")
    load(tasks, projects: projects)
    var sync = SyncState()
    (sync.upstream, sync.uncommitted) = ("origin/main", 2)
    _ = update(.syncState(sync))
  }

  mutating func load(_ tasks: [TransitTask], projects: [Project] = Sample.projects) {
    _ = update(
      .loaded(.success(Catalog(Tracker.Contents(tasks: tasks, projects: projects), now: Sample.now)), now: Sample.now))
  }

  /// Feeds the board what a terminal would send, and returns the writes that it asks for.
  @discardableResult
  mutating func type(_ keys: String) -> [Write] {
    var decoder = InputDecoder()
    return (decoder.decode(Array(keys.utf8)) + decoder.flush()).flatMap { update(.input($0)) }
      .compactMap { if case .write(let write) = $0 { write } else { nil } }
  }

  var text: String { frame.canvas.text }

  /// Where the screen shows `label`.
  func point(of label: String) -> Point {
    for (y, line) in text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
      if let range = line.firstRange(of: label) {
        return Point(x: String(line[..<range.lowerBound]).displayWidth, y: y)
      }
    }
    return Point(x: -1, y: -1)
  }

  /// Presses on one label and lets go on another.
  @discardableResult
  mutating func click(_ label: String, releasingOn other: String? = nil) -> [Write] {
    let (start, end) = (point(of: label), point(of: other ?? label))
    return type(
      "\u{1B}[<0;\(start.x + 1);\(start.y + 1)M\u{1B}[<32;\(end.x + 1);\(end.y + 1)M\u{1B}[<0;\(end.x + 1);\(end.y + 1)m"
    )
  }
}
