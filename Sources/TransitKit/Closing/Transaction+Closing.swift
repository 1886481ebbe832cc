import Git
import TransitStore

extension Transaction {
  /// Closes tasks as of the commits that say so.
  ///
  /// - Parameter edit: Gives the change to a task that a commit closes.
  mutating func closeBelatedly(
    _ unapplied: [ClosingCommits.Unapplied], warn: (String) -> Void, edit: (ObjectID) -> TaskEdit
  ) throws -> [TaskChange] {
    let baselines = try baselineReader.baselines(of: unapplied.map(\.entry))
    var changes: [TaskChange] = []
    for ((entry, closing), baseline) in zip(unapplied, baselines) {
      let after = try entry.unlessUnwritable(warn: warn) {
        try applyBelatedly(edit(closing.commit.id), to: entry, baseline: baseline, asOf: closing.date)
      }
      if let after { changes.append(TaskChange(before: entry.task, after: after)) }
    }
    return try withRelations(changes, refusingCycles: false)
  }
}

extension TaskEdit {
  /// The edit that closes a task from a commit which does not hold the task.
  static func closing(by commit: ObjectID, in code: Repository, of repositories: Repositories) -> TaskEdit {
    var edit = TaskEdit(status: .done)
    edit.metadataToSet[MetadataKey.closingCommit] = commit.description
    // Clones spell their remote differently, and would then disagree about a close that each has applied.
    let isOwnCode = repositories.trackerBranch != nil && code.commonDirectory == repositories.tracker.commonDirectory
    guard !isOwnCode else { return edit }
    // A URL's user and password must not end up in a tracked file.
    let url = code.configuration["remote.origin.url"]?.replacing(/^(https?:\/\/)[^\/]*@/) { $0.1 }
    edit.metadataToSet[MetadataKey.closingRepository] = url ?? code.root.name
    return edit
  }
}

extension TransitTask {
  /// Whether the task says that this commit of a linked repository closed it.
  func recordsClosing(by commit: ObjectID) -> Bool { metadata[MetadataKey.closingCommit] == commit.description }

  /// Where the default branch was when a commit on another branch asked to close the task.
  var closingBase: ObjectID? { metadata[MetadataKey.closingBase].flatMap { ObjectID($0) } }
}
