import TransitKit

/// A search that has a key of its own on both boards.
package struct QuickView: Equatable, Sendable {
  package let key: Character
  package let name: String
  package let query: String

  package static let all = [
    QuickView(key: "1", name: "Waiting for me", query: "is:waiting"),
    QuickView(key: "2", name: "Mine", query: "is:mine"),
    QuickView(key: "3", name: "Ready", query: "is:ready"),
  ]
}

extension Field {
  /// The fields that have a key on both boards, which opens a picker.
  package static let byBoardKey: KeyValuePairs<Character, Field> = [
    "p": TaskField.priority.field, "@": TaskField.assignee.field, "#": TaskField.tags.field,
    "M": TaskField.milestone.field, "B": TaskField.blockedBy.field,
  ]
}
