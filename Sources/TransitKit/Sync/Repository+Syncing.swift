import Git
import TransitStore

/// What a sync asks of the tracker's repository.
extension Repository {
  /// Where HEAD is. Throws if a sync cannot work from there.
  func positionForSync() throws -> HeadPosition {
    let position = try position()
    if let operation = try operationInProgress() {
      let advice = operation == .squash ? "Commit it or discard it first." : "Finish or abort it first."
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress in \(root).",
        fix: "\(advice) `transit resolve` settles its conflicts under \(Layout.root)/.")
    }
    guard position.branch != nil else {
      throw TransitError(.gitFailed, "HEAD is detached in \(root).", fix: "Switch to a branch, then sync.")
    }
    guard try unmergedPaths().isEmpty else {
      throw TransitError(
        .gitFailed, "Some files in \(root) are in conflict.",
        fix: "Settle them first; `transit resolve` does the tasks.")
    }
    return position
  }

  /// How many commits that `head` has and `published` lack change anything outside `.transit/`.
  func commitsToOtherFiles(from head: ObjectID, excluding published: [ObjectID]) throws -> Int {
    let commits = try OutgoingCommits(
      from: head, excluding: published, folder: Layout.root, mergeSettings: MergeDriver.settingsToSkipIt, in: self)
    return commits.countChangingOtherFiles
  }

  /// Whether no commit that only one of these two has changes anything outside `.transit/`.
  func differOnlyInTasks(_ ours: ObjectID, _ theirs: ObjectID) throws -> Bool {
    try commitsToOtherFiles(from: ours, excluding: [theirs]) == 0
      && commitsToOtherFiles(from: theirs, excluding: [ours]) == 0
  }
}
