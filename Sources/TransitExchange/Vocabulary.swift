import TransitKit

/// Other trackers' words for statuses and types.
enum Vocabulary {
  /// Finds the status that a word, or the name of a list, means.
  static func status(for word: String) -> Status? {
    // Boards number their lists, and count their cards: "2. Doing (3)".
    let letters = word.bareWord.filter(\.isLetter)
    if let status = try? Status(typed: letters) { return status }
    if let status = Status(foreign: letters) { return status }
    guard let firstWord = word.split(whereSeparator: { !$0.isLetter }).first else { return nil }
    let opening = String(firstWord).bareWord
    return decidingFirstWords.contains(opening) ? status(for: opening) : nil
  }

  /// Finds the type that a word means. A label may be scoped, as in `type: bug` and `kind/feature`.
  static func type(for word: String) -> TaskType? {
    let unscoped = String(word.bareWord.trimmingPrefix("type").trimmingPrefix("kind"))
    if let type = try? TaskType(typed: unscoped) { return type }
    return types[unscoped]
  }

  /// Words that tell the status of a phrase that they start: "Done this week", but not "Almost done".
  private static let decidingFirstWords = [
    "done", "doing", "completed", "finished", "shipped", "released", "backlog", "todo",
  ]

  private static let types: [String: TaskType] = [
    "bugs": .bug, "defect": .bug, "bugfix": .bug, "regression": .bug, "enhancement": .feature, "story": .feature,
    "epic": .feature, "featurerequest": .feature, "task": .chore, "maintenance": .chore, "refactor": .chore,
    "spike": .research, "investigation": .research, "decision": .research,
  ]
}
