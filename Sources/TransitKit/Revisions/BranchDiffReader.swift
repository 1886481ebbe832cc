import Git
import TransitStore
import UnicodeText

/// What a branch does to the tasks. Each list is by number.
package struct BranchDiff: Sendable {
  /// The branch that it is compared with.
  package let from: String
  /// Nil is the work tree.
  package let to: String?
  package var added: [TransitTask] = []
  package var changed: [TaskChange] = []
  package var closed: [TaskChange] = []
  package var unblocked: [TransitTask] = []
  package var deleted: [TransitTask] = []

  package var isEmpty: Bool {
    added.isEmpty && changed.isEmpty && closed.isEmpty && unblocked.isEmpty && deleted.isEmpty
  }
}

package struct BranchDiffReader {
  let repository: Repository
  let loader: SnapshotLoader
  let settings: Settings
  let warn: @Sendable (String) -> Void

  /// Compares the end of the range with the commit at which it forked from the start, as a pull request does.
  ///
  /// A range without a start is compared with the default branch.
  package func diff(of range: RevisionRange) throws -> BranchDiff {
    if let branch = settings.repositories.trackerBranch {
      warn("The tasks are kept on the branch \(branch.quoted), so no branch of the code changes them.")
    } else if settings.repositories.isLinked {
      warn("The tasks are kept in \(repository.root), so its branches are compared.")
    }
    let tip = try repository.commit(named: range.to ?? "HEAD").id
    let (from, base) = try forkPoint(of: tip, from: range.from.map { [$0] } ?? defaultBranches(for: range))
    let earlier = try loader.at(base).load().allTasks
    let snapshot = try loader.at(range.to == nil ? nil : tip).load()
    let later = try loader.matcher(for: .everything, in: snapshot).select(from: snapshot.allTasks)

    var diff = BranchDiff(from: from, to: range.to)
    var unmatched = Dictionary(earlier.map { ($0.id, $0) }) { first, _ in first }
    for task in later {
      guard let before = unmatched.removeValue(forKey: task.id) else {
        diff.added.append(task)
        continue
      }
      let change = TaskChange(before: before, after: task)
      if change.closesTask {
        diff.closed.append(change)
      } else if before.status != task.status || !task.changes(from: before).isEmpty {
        diff.changed.append(change)
      }
      if before.isBlocked, task.isOpen, !task.isBlocked { diff.unblocked.append(task) }
    }
    diff.deleted = earlier.filter { unmatched[$0.id] != nil }
    return diff
  }

  /// The latest commit that the tip shares with one of these branches, and that branch.
  private func forkPoint(of tip: ObjectID, from branches: [String]) throws -> (branch: String, commit: ObjectID) {
    var latest: (branch: String, commit: ObjectID)?
    for branch in branches {
      guard let base = try repository.mergeBase(of: repository.commit(named: branch).id, and: tip) else { continue }
      if let latest, try repository.isAncestor(base, of: latest.commit) { continue }
      latest = (branch, base)
    }
    if let latest { return latest }
    throw TransitError(
      .invalidInput, "This branch shares no history with \(branches.listed("or")).",
      fix: "Name one that it forked from, or fetch more of the history.")
  }

  /// The default branch here and on the remote. On that branch itself, it is only the remote's if there is one.
  private func defaultBranches(for range: RevisionRange) throws -> [String] {
    guard let branch = try DefaultBranch.ofTasks(in: repository, settings: settings) else {
      throw TransitError(
        .invalidInput, "Transit cannot tell which branch is the default one.",
        fix: "Name it, as in `transit diff trunk..`.")
    }
    guard let onRemote = branch.onRemote else { return [branch.name] }
    let compared = try range.to ?? repository.position().branch
    return compared == branch.name || branch.localTip == nil ? [onRemote.name] : [branch.name, onRemote.name]
  }
}
