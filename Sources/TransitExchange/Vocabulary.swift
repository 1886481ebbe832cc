import TransitKit

/// Other trackers' words for statuses and types.
enum Vocabulary {
  static func status(for word: String) -> Status? {
    // Boards number their lists, and count their cards: "2. Doing (3)".
    let bare = word.bareWord.filter(\.isLetter)
    if let status = (try? Status(typed: bare)) ?? Status(foreign: bare) { return status }
    // "Done this week", but neither "Not done" nor "Almost done".
    let first = word.split { !$0.isLetter }.first.map { String($0).bareWord } ?? ""
    return ["done", "doing", "completed", "finished", "shipped", "released", "backlog", "todo"].contains(first)
      ? status(for: first) : nil
  }

  /// Labels may be scoped, as in `type: bug` and `kind/feature`.
  static func type(for word: String) -> TaskType? {
    let bare = word.bareWord.trimmingPrefix("type").trimmingPrefix("kind")
    return (try? TaskType(typed: String(bare))) ?? types[String(bare)]
  }

  private static let types: [String: TaskType] = [
    "bugs": .bug, "defect": .bug, "bugfix": .bug, "regression": .bug, "enhancement": .feature, "story": .feature,
    "epic": .feature, "featurerequest": .feature, "task": .chore, "maintenance": .chore, "refactor": .chore,
    "spike": .research, "investigation": .research, "decision": .research,
  ]
}
