import TransitKit

/// A tracker with something of everything, at a fixed time.
enum Sample {
  static let now = Timestamp(seconds: 1_798_200_000)

  static let api = project("API", color: ProjectColor.suggestions[1])
  static let web = project("Web", color: ProjectColor.suggestions[0])
  static let projects = [api, web]

  static let longName = task(1, "日本語のとても長いタスクの名前を折り返す", .idea, .documentation, in: web)
  static let provisional = task(2, "Ship it 🚀 👩‍💻", .idea, .feature, in: api) { $0.number = nil }
  static let unreadable = task(3, "Unreadable", nil, .chore, in: web) {
    $0.problems = [Problem(path: "3.md", line: 4, cause: "\"soon\" is not a status.", fix: "Use idea.")]
  }
  static let rateLimits = task(4, "Rate limits", .readyForImplementation, .feature, in: api)
  static let overdue = task(5, "Webhook retries", .spec, .research, in: web) {
    $0.due = Day(year: 2026, month: 12, day: 20)
  }
  static let darkMode = task(6, "Dark mode", .inProgress, .feature, in: api) {
    $0.description = "Follow the **system** theme.\n\n- [x] Tokens\n- [ ] Charts"
    $0.tags = ["ui"]
    $0.metadata = ["git.branch": "dark", "ci.run": "7"]
  }
  static let inReview = task(7, "Fix the café's login", .readyForReview, .bug, in: web)
  static let done = task(8, "Cache sessions", .done, .chore, in: api)
  static let customEmoji = task(9, "Custom emoji", .abandoned, .feature, in: web)
  static let doneLongAgo = task(10, "Set up CI", .done, .chore, in: api, movedAt: now.adding(seconds: -9 * 86_400))

  static let tasks = [
    longName, provisional, unreadable, rateLimits, overdue, darkMode, inReview, done, customEmoji, doneLongAgo,
  ]

  /// A release with two parts, the second of which waits for the first, and a task that has been approved.
  static let plan = [
    task(1, "Accounts", .planning, .feature, in: web) {
      $0.fields[.priority] = .urgent
      $0.fields[.milestone] = "v2"
    },
    task(2, "Design the schema", .idea, .research, in: api) {
      $0.fields[.parent] = "T-1"
      $0.fields[.priority] = .high
      $0.fields[.assignee] = "Tester"
    },
    task(3, "Sign-up form", .idea, .feature, in: web) {
      $0.fields[.parent] = "T-1"
      $0.fields[.blockedBy] = ["T-2", "T-99"]
    },
    task(4, "Awaits approval", .readyForImplementation, .bug, in: web),
    task(5, "Was approved", .readyForImplementation, .bug, in: web) { $0.approvalDate = now },
  ]

  private static func project(_ name: String, color: ProjectColor) -> Project {
    Project(id: .project(stem: name), stem: name, name: name, description: "The \(name).", color: color, gitRepo: nil)
  }

  /// Unless `movedAt` says otherwise, tasks got their status within the last hour, in the order of their numbers.
  private static func task(
    _ number: Int, _ name: String, _ status: Status?, _ type: TaskType, in project: Project, movedAt: Timestamp? = nil,
    change: (inout TransitTask) -> Void = { _ in }
  ) -> TransitTask {
    var task = TransitTask(id: .task(path: "\(number)", name: ""), name: name, path: "\(number).md")
    task.number = number
    task.type = type
    task.project = project
    let time = movedAt ?? now.adding(seconds: number * 60 - 3600)
    if let status { task.lifecycle = task.lifecycle.moved(to: status, at: time) }
    change(&task)
    return task
  }
}
