/// A version that lost a merge, beside the file as it is now.
package struct Conflict: Sendable {
  /// The name to pick this very version by.
  package let id: String
  package let time: Timestamp
  package let path: String
  /// Nil if the file is not a task's, or the task is not in this work tree.
  package let task: TransitTask?
  package let overwrittenFields: [String]
  /// Whether the user has restored or combined it.
  package let isSettled: Bool
  package let lostText: String
  package let currentText: String
  /// One line that says what was overwritten and how to get it back.
  package let notice: String
}

/// What came of combining a lost version with the file.
package struct Combination: Sendable {
  package let conflict: Conflict
  /// The fields that both had changed, in which the file stays as it is.
  package let kept: [String]
  /// Set if nothing could be brought back.
  package let failure: TransitError?
}
