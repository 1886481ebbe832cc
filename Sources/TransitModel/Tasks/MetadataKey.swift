/// The metadata keys that Transit itself writes.
package enum MetadataKey {
  /// The number that a task had to give up.
  package static let formerNumber = "transit.previousNumber"
  /// What stood in a file's `id` before a repair gave it a UUID.
  package static let formerID = "transit.previousId"
  /// An imported task's identity in its source.
  package static let importID = "import.id"
  /// The branch that a task was started on, or that has its closing commit.
  package static let branch = "git.branch"
  /// Who had a task when its handoff was rejected, and on which branch. The next status change removes both.
  package static let rejected = "transit.rejected"
  package static let rejectedBranch = "transit.rejectedBranch"
  /// Where the default branch was when a commit on another branch asked to close a task. Closing the task removes it.
  package static let closingBase = "git.base"
  /// The commit in a linked repository that closed a task, and that repository.
  package static let closingCommit = "git.commit"
  package static let closingRepository = "git.repo"
}
