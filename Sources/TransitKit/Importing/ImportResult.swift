/// What an import or a restore did, or would do.
package struct ImportResult: Sendable {
  package var created: [TransitTask] = []
  package var updated = 0
  package var abandoned = 0
  /// Tasks that the tracker has already, and that stay as they are.
  package var skipped = 0
  /// Those of them whose name or status is another in the input, each with its place there.
  package var differing: [String] = []
  /// Tasks that the tracker has already, and that gain a link to a new one.
  package var linked = 0
  /// Restored tasks whose own number belongs to another.
  package var renumbered = 0
  package var comments = 0
  package var newProjects: [Project] = []
  /// Why some new tasks have no number yet.
  package var whyProvisional: String?

  /// The tasks that need a number, in order.
  var tasksToNumber: [UniqueID] = []
  /// The numbers that those had in a backup, and keep if they are free.
  var preferredNumbers: [Allocation] = []
}
