import Git
import TransitStore

/// The tasks that were finished between two revisions.
package struct Changelog: Sendable {
  /// Nil is the start of the history.
  package let from: String?
  /// Nil is the work tree.
  package let to: String?
  package let tasks: [TransitTask]
  package let problems: [Problem]
}

package struct ChangelogReader {
  let repositories: Repositories
  let loader: SnapshotLoader
  let store: Store

  /// Releases are tagged where the code is, which for a linked tracker is another repository.
  private var code: Repository { repositories.working.offline }

  /// The tasks that became done in the range or that a commit in it closes, and that pass a query's filters.
  ///
  /// A range without a start begins at the last tag.
  package func changelog(of range: RevisionRange, among query: TaskQuery) throws -> Changelog {
    let end = try range.to.map(code.commit)
    let tip = try end?.id ?? code.head()
    // Where the end is named, it is often a tag itself, and the one before it is meant.
    let from = try range.from ?? tip.flatMap { try lastTag(at: end == nil ? "\($0)" : "\($0)^") }
    let start = try from.map(code.commit)
    if let start, let end, start.id != end.id, try code.isAncestor(end.id, of: start.id) {
      throw TransitError(.invalidInput, "The range goes backwards.", fix: "Write \(range.to ?? "")..\(from ?? "").")
    }

    let snapshot = try (repositories.isLinked ? loader : loader.at(end?.id)).load()
    var finished = try becameDone(in: snapshot, after: start, until: end)
    if let tip { finished.formUnion(try closedByCommits(after: start?.id, until: tip, in: snapshot)) }
    let tasks = snapshot.entries(withIDs: finished).map(\.task)
    let selected = try loader.matcher(for: query, in: snapshot).select(from: tasks)
    return Changelog(from: from, to: range.to, tasks: selected, problems: snapshot.problems)
  }

  /// Nil if no tag leads to the commit, which git reports as a failure.
  private func lastTag(at revision: String) throws -> String? {
    let result = try code.attempt(["describe", "--tags", "--abbrev=0", revision])
    return result.succeeded ? result.line : nil
  }

  private func becameDone(in snapshot: Snapshot, after start: LogEntry?, until end: LogEntry?) throws -> Set<UniqueID> {
    let done = snapshot.allTasks.filter { $0.status == .done }
    guard repositories.isLinked else {
      let doneBefore = try start.map { try loader.at($0.id).load().allTasks.filter { $0.status == .done } } ?? []
      return Set(done.map(\.id)).subtracting(doneBefore.map(\.id))
    }
    // The code's commits hold no tasks, so their dates have to tell.
    let inRange = done.filter { task in
      guard let seconds = task.completionDate?.seconds else { return false }
      return seconds > (start?.authorDate ?? .min) && seconds <= (end?.authorDate ?? .max)
    }
    return Set(inRange.map(\.id))
  }

  /// A commit that was reverted does not count, and neither does one whose task was reopened or abandoned.
  private func closedByCommits(after start: ObjectID?, until tip: ObjectID, in snapshot: Snapshot) throws -> [UniqueID]
  {
    let range = start.map { "\($0)..\(tip)" } ?? tip.description
    let log = try code.log(mentioning: ClosingCommits.searchWords, in: range)
    guard !log.isEmpty else { return [] }
    let commits = try ClosingCommits(log, upTo: tip, in: code)
    let named = commits.references.flatMap(snapshot.entries(namedBy:)).map(\.task)
    let stillToBeClosed = try commits.unapplied(to: snapshot, in: store).map(\.entry.task.id)
    return named.filter { $0.status == .done }.map(\.id) + stillToBeClosed
  }
}
