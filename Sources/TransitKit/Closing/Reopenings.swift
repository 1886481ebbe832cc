import Git
import TransitStore

/// Where someone took tasks out of `done`. This goes by what each version was made from, so no clock can mislead it.
struct Reopenings {
  /// For each path, the commits that reopen its task.
  private(set) var committed: [String: [ObjectID]] = [:]
  /// The paths whose task is done in the last commit, and has been reopened in the work tree.
  private(set) var uncommitted: Set<String> = []

  /// One change to a task's file.
  private struct Step {
    /// Nil for the work tree's change.
    let commit: ObjectID?
    let old: TaskFile
    let new: TaskFile
  }

  /// - Parameters:
  ///   - start: Commits before this one are not looked at.
  ///   - losers: The versions that lost a merge in this clone.
  init(
    of entries: [Snapshot.Entry], from start: ObjectID, to head: ObjectID, in repository: Repository,
    losers: [OverwrittenVersion]
  ) throws {
    let steps = try Self.steps(of: entries, from: start, to: head, in: repository)
    let losersByPath = Dictionary(grouping: losers, by: \.path)
    for (path, steps) in Dictionary(grouping: steps, by: \.old.path) {
      var earlier: [Lifecycle] = []
      for step in steps {
        defer { earlier.append(step.old.values.lifecycle) }
        guard step.old.status == .done, step.new.status?.isTerminal == false else { continue }
        guard !Self.overwritesUnseenClose(step, earlier: earlier, losers: losersByPath[path] ?? []) else { continue }
        if let commit = step.commit { committed[path, default: []].append(commit) } else { uncommitted.insert(path) }
      }
    }
  }

  /// A rebase or an autostash also turns `done` into an open status, where it puts a later edit on top of a close that
  /// the edit never saw.
  ///
  /// - Parameter earlier: The statuses that the task had before, with their dates.
  private static func overwritesUnseenClose(_ step: Step, earlier: [Lifecycle], losers: [OverwrittenVersion]) -> Bool {
    // Only a later write can have won the merge. A revert and an edit on a web page leave the date as it was.
    let oldDate = step.old.values.modificationDate ?? .distantPast
    let newDate = step.new.values.modificationDate ?? .distantPast
    guard newDate > oldDate else { return false }
    // Such an edit mostly carries a status from before the close. If it had changed that too, the merge kept the close.
    return earlier.contains(step.new.values.lifecycle)
      || losers.contains { loser in
        let base = TaskFile(bytes: loser.base, path: loser.path)
        return base.status != .done && Document(loser.contents).isSame(as: step.old.document)
      }
  }

  /// Oldest first.
  private static func steps(
    of entries: [Snapshot.Entry], from start: ObjectID, to head: ObjectID, in repository: Repository
  )
    throws -> [Step]
  {
    let current = Dictionary(entries.map { ($0.task.path, $0.file) }) { first, _ in first }
    let paths = Array(current.keys)
    let selection = ["--no-merges", "--full-history", "--topo-order", "--reverse", head.description, "^\(start)^@"]
    let commits = try repository.changes(selection, to: Repository.scope(of: paths, in: Layout.Kind.task.folder))
    let changes = commits.flatMap { commit, files in
      files.filter { current[$0.path] != nil }.map { (commit: commit.id, file: $0) }
    }
    let blobs = try repository.blobs(changes.compactMap(\.file.old?.id) + changes.compactMap(\.file.new?.id))

    var steps: [Step] = []
    for (commit, change) in changes {
      guard let old = change.old.flatMap({ blobs[$0.id] }), let new = change.new.flatMap({ blobs[$0.id] }) else {
        continue
      }
      steps.append(
        Step(commit: commit, old: TaskFile(bytes: old, path: change.path), new: TaskFile(bytes: new, path: change.path))
      )
    }
    for (path, bytes) in zip(paths, try repository.files(paths, at: head.description)) {
      guard let bytes, let new = current[path] else { continue }
      steps.append(Step(commit: nil, old: TaskFile(bytes: bytes, path: path), new: new))
    }
    return steps
  }
}
