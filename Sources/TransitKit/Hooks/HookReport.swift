/// What a hook did.
package struct HookReport: Sendable {
  /// Problems that the commit would introduce, for which pre-commit refuses it.
  package var refusals: [Problem] = []
  package var closed: [TaskChange] = []
  /// The tasks that will be done once the commit is on `defaultBranch`.
  package var inReview: [TaskChange] = []
  package var defaultBranch = ""
  /// How many tasks were pushed along with the user's push.
  package var sent = 0
  package var numbered: [TransitTask] = []
  /// How many files edited by hand were stamped.
  package var stamped = 0
  /// The abbreviated hash of the commit that took the new one's place.
  package var foldedInto: String?
  /// Whether the hook's changes wait in a work tree for someone to commit them.
  package var isUncommitted = false
}
