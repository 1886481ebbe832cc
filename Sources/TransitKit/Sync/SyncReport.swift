/// What a sync did, and why it stopped if it did.
package struct SyncReport: Sendable {
  /// How many tasks the pull added or changed.
  package var received = 0
  /// How many tasks the push added or changed.
  package var sent = 0
  /// How many files under `.transit/` it committed.
  package var committed = 0
  package var numbered: [TransitTask] = []
  /// Tasks that gave up a number which they shared or had mistyped.
  package var renumbered: [TaskChange] = []
  package var closed: [TaskChange] = []
  /// The versions that lost a merge.
  package var overwritten: [Conflict] = []
  /// The likes of `origin/main`. Nil if the sync was local.
  package var upstream: String?
  /// The branch that the tasks are pushed to, if that is not the upstream.
  package var destination: String?
  /// Whether that branch is for a pull request.
  package var isProposal = false
  /// Why it stood back, as a sentence, where that is no failure.
  package var whySkipped: String?
  /// What is left undone, and what to do about it. Everything above happened all the same.
  package var failure: TransitError?

  package init() {}
}
