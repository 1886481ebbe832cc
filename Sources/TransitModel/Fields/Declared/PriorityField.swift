/// How soon a task matters. The cases are in order, the most pressing first.
public enum Priority: String, CaseIterable, Sendable {
  case urgent, high, medium, low

  /// What a task without a priority counts as.
  package static let ordinary = Priority.medium

  /// 0 for the most pressing.
  package var rank: Int {
    switch self {
    case .urgent: 0
    case .high: 1
    case .medium: 2
    case .low: 3
    }
  }

  /// The words and numbers that other trackers use.
  fileprivate static let aliases: [String: Priority] = [
    "critical": .urgent, "highest": .urgent, "normal": .medium, "lowest": .low,
    "h": .high, "m": .medium, "l": .low,
    "p0": .urgent, "p1": .high, "p2": .medium, "p3": .low, "p4": .low,
    "0": .urgent, "1": .high, "2": .medium, "3": .low, "4": .low,
  ]
}

extension TaskField<Priority> {
  /// How soon the task matters. A task without one sorts as medium.
  public static let priority = choice(
    "priority", absentSortsAs: .ordinary, aliases: Priority.aliases, names: Field.Names(plural: "priorities"))
}
