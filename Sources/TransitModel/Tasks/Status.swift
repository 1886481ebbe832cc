import UnicodeText

/// Where a task stands. Any status may follow any other.
public enum Status: String, CaseIterable, Sendable {
  case idea
  case planning
  case spec
  case readyForImplementation = "ready-for-implementation"
  case inProgress = "in-progress"
  case readyForReview = "ready-for-review"
  case done
  case abandoned

  /// Whether the task is done or abandoned.
  public var isTerminal: Bool { self == .done || self == .abandoned }

  /// Whether the task waits for a person.
  public var isHandoff: Bool { self == .readyForImplementation || self == .readyForReview }

  /// What a handoff's badge says. Nil for any other status.
  package var handoffLabel: String? {
    switch self {
    case .readyForImplementation: "ready to build"
    case .readyForReview: "ready for review"
    default: nil
    }
  }

  /// Reads a status as people type it: `In Progress`, `in_progress`, `DONE`.
  package init(typed text: String) throws(TransitError) {
    guard let status = Status(rawValue: text) ?? Self.bySpelling[text.looseSpelling] else {
      let names = Self.allCases.map(\.rawValue)
      let hint = Status(foreign: text.lowercased().filter(\.isLetter))?.rawValue ?? text
      throw TransitError(
        .invalidStatus, "\(text.quoted) is not a status." + hint.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
    self = status
  }

  private static let bySpelling = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue.looseSpelling, $0) })

  /// Finds the status that another tracker's word means. The word is given as its letters alone, in lower case.
  ///
  /// Only an import accepts such a word. Anywhere else, the status is offered as a suggestion.
  package init?(foreign word: String) {
    guard let status = Self.allCases.first(where: { $0.foreignWords.contains(word) }) else { return nil }
    self = status
  }

  private var foreignWords: [String] {
    switch self {
    case .idea:
      [
        "todo", "todos", "thingstodo", "reopened", "open", "new", "backlog", "draft", "ideas", "inbox", "pending",
        "someday", "icebox", "later", "notstarted", "triage", "deferred", "blocked", "onhold",
      ]
    case .planning: ["planned", "plan", "next", "upnext", "sprintbacklog"]
    case .spec: ["specification", "design"]
    case .readyForImplementation: ["ready", "readyfordevelopment", "readyfordev", "selectedfordevelopment"]
    case .inProgress: ["doing", "wip", "started", "active", "indevelopment", "working", "ongoing", "workinprogress"]
    case .readyForReview:
      ["review", "inreview", "codereview", "needsreview", "waitingforreview", "readyforqa", "testing", "qa"]
    case .done: ["closed", "complete", "completed", "finished", "resolved", "fixed", "shipped", "released"]
    case .abandoned:
      [
        "wontdo", "wontfix", "cancelled", "canceled", "deleted", "rejected", "dropped", "notplanned", "duplicate",
        "obsolete",
      ]
    }
  }
}
