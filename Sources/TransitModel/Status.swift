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

  /// Whether the task is finished with, one way or the other.
  public var isTerminal: Bool { self == .done || self == .abandoned }

  /// Whether the task waits for a person.
  public var isHandoff: Bool { self == .readyForImplementation || self == .readyForReview }

  /// What a handoff's badge says. Nil for any other status.
  package var handoffLabel: String? {
    isHandoff ? (self == .readyForReview ? "ready for review" : "ready to build") : nil
  }

  /// Reads a status as people type it: `In Progress`, `in_progress`, `DONE`.
  package init(typed text: String) throws(TransitError) {
    guard let status = Status(rawValue: text) ?? Self.bySpelling[text.looseSpelling] else {
      let names = Self.allCases.map(\.rawValue)
      let hint = Self.elsewhere[text.looseSpelling]?.rawValue ?? text
      throw TransitError(
        .invalidStatus, "\(text.quoted) is not a status." + hint.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
    self = status
  }

  private static let bySpelling = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue.looseSpelling, $0) })

  /// Other trackers' words. They are only ever suggested, never taken for the status.
  private static let elsewhere: [String: Status] = [
    "todo": .idea, "open": .idea, "new": .idea, "backlog": .idea, "draft": .idea,
    "doing": .inProgress, "wip": .inProgress, "started": .inProgress, "inreview": .readyForReview,
    "closed": .done, "complete": .done, "completed": .done, "finished": .done,
    "won'tdo": .abandoned, "wontfix": .abandoned, "cancelled": .abandoned, "canceled": .abandoned,
  ]
}
