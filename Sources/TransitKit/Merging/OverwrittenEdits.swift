import Git
import TransitStore

/// Finds this clone's own edits that lost a merge or a rebase in another clone, once a pull brings the outcome.
struct OverwrittenEdits {
  let repository: Repository
  let store: Store
  let now: Timestamp

  /// An incoming commit's change to a task, measured from one of its parents.
  private struct Step {
    let commit: LogEntry
    let path: String
    let old: [UInt8]
    let new: Document
  }

  /// An edit in the journal.
  private struct Edit {
    let before: [UInt8]
    let after: Document
  }

  /// Keeps each such edit as an overwritten version, and returns those that were not kept already.
  ///
  /// - Parameter paths: The task files that differ between the two commits.
  func keep(pullingFrom old: ObjectID, to new: ObjectID, changing paths: Set<String>) throws -> [OverwrittenVersion] {
    let edits = try ownEdits(to: paths)
    guard !edits.isEmpty else { return [] }
    let commits = try repository.commits(of: [new], excluding: [old])
    let replayed = try firstRunOfReplayed(commits)
    var found: [OverwrittenVersion] = []
    var mergeBases: [ObjectID: [ObjectID]] = [:]
    for step in try steps(of: commits, changing: Set(edits.keys)) {
      let own = Document(step.old)
      let history = edits[step.path, default: []]
      guard let place = history.firstIndex(where: { $0.after.isSame(as: own) }) else { continue }
      guard !history.contains(where: { $0.after.isSame(as: step.new) }) else { continue }
      let bases: [[UInt8]]
      if step.commit.parents.count > 1 {
        bases = try basesOfMerge(step, known: &mergeBases)
      } else {
        let base = Self.baseOfRebase(step, edits: history[place...], isReplayed: replayed.contains(step.commit.id))
        bases = base.map { [$0] } ?? []
      }
      // After a criss-cross there are several bases, and what any of them had was no edit of one side alone.
      let losses = try bases.compactMap { try loss(in: step, from: $0) }
      if let version = losses.first, losses.count == bases.count { found.append(version) }
    }
    var known = Set(found.isEmpty ? [] : try store.overwrittenVersions().map(\.id))
    let news = found.filter { known.insert($0.id).inserted }
    for version in news { try store.keep(version) }
    return news
  }

  /// The edits that any work tree of this clone has made to each of these files, latest first.
  private func ownEdits(to paths: Set<String>) throws -> [String: [Edit]] {
    guard !paths.isEmpty else { return [:] }
    var edits: [String: [Edit]] = [:]
    for entry in try Journal(in: store).entries.reversed() where entry.origin != .numbering {
      for change in entry.changes where paths.contains(change.path) {
        guard let before = change.before, let after = change.after else { continue }
        edits[change.path, default: []].append(Edit(before: Array(before), after: Document(Array(after))))
      }
    }
    return edits
  }

  private func steps(of commits: [LogEntry], changing paths: Set<String>) throws -> [Step] {
    let pairs = commits.flatMap { commit in commit.parents.map { (commit: commit, parent: $0) } }
    let comparisons = pairs.map { CommitComparison($0.commit.id, with: $0.parent) }
    let answers = try repository.changes(under: Layout.Kind.task.folder, in: comparisons)
    let changes = zip(pairs, answers).flatMap { pair, changes in
      changes.filter { paths.contains($0.path) }.map { (commit: pair.commit, change: $0) }
    }
    let ids = changes.flatMap { [$0.change.old?.id, $0.change.new?.id] }.compactMap(\.self)
    let blobs = try repository.blobs(repository.isPartial ? Array(repository.objects(presentAmong: ids)) : ids)
    return changes.compactMap { commit, change in
      guard let old = change.old.flatMap({ blobs[$0.id] }), let new = change.new.flatMap({ blobs[$0.id] }) else {
        return nil
      }
      return Step(commit: commit, path: change.path, old: old, new: Document(new))
    }
  }

  /// The oldest incoming commits, for as long as each was committed later than it was written. Those were rebased
  /// straight onto what this clone had.
  private func firstRunOfReplayed(_ commits: [LogEntry]) throws -> Set<ObjectID> {
    let dates = try repository.commitDates(of: commits.map(\.id))
    return Set(commits.reversed().prefix { dates[$0.id] != $0.authorDate }.map(\.id))
  }

  private func basesOfMerge(_ step: Step, known: inout [ObjectID: [ObjectID]]) throws -> [[UInt8]] {
    let commits = try known[step.commit.id] ?? repository.mergeBases(of: step.commit.parents)
    known[step.commit.id] = commits
    return try repository.objects(named: commits.map { "\($0):\(step.path)" }).compactMap { $0?.bytes }
  }

  /// The version that a rebased commit was written on, if there are signs that it never saw the edit.
  ///
  /// A rebase leaves no record of that. So the commit must take the whole edit back while it changes something else,
  /// or else be rebased straight onto the edit and change more of it than the status.
  ///
  /// - Parameter edits: The edit that made the version before the commit, then the earlier ones.
  private static func baseOfRebase(_ step: Step, edits: ArraySlice<Edit>, isReplayed: Bool) -> [UInt8]? {
    let own = Document(step.old)
    let ignored = Document.identityFields + [.modificationDate]
    let changedByCommit = Set(step.new.differences(from: own, ignoring: ignored))
    func isDone(_ version: Document) -> Bool { TaskFile(version, path: step.path, zone: .utc).status == .done }
    var base: [UInt8]?
    for edit in edits {
      let earlier = Document(edit.before)
      let edited = Set(own.differences(from: earlier, ignoring: ignored))
      let stillDiffering = Set(step.new.differences(from: earlier, ignoring: ignored))
      let isTakenBack = !edited.isEmpty && !stillDiffering.isEmpty && edited.isDisjoint(with: stillDiffering)
      let contents = edited.subtracting((VersionMerge.bookkeeping + [.status]).map(\.rawValue))
      // Whether a commit saw a close decides whether it reopens the task, and that is not left to a guess.
      let closesTask = isDone(own) && !isDone(earlier)
      let isOverwritten = isReplayed && !closesTask && !contents.isEmpty && edited.isSubset(of: changedByCommit)
      guard isTakenBack || isOverwritten else { break }
      base = edit.before
    }
    return base
  }

  /// Nil if nothing was lost, or the file has it all again by now.
  private func loss(in step: Step, from base: [UInt8]) throws -> OverwrittenVersion? {
    guard let current = try store.read(step.path)?.document else { return nil }
    let own = Document(step.old)
    let stillLost = VersionMerge.losses(of: own, to: current, base: Document(base))
    let fields = VersionMerge.losses(of: own, to: step.new, base: Document(base)).filter(stillLost.contains)
    guard !fields.isEmpty else { return nil }
    let task = TaskFile(own, path: step.path, zone: .utc).id
    return OverwrittenVersion(time: now, path: step.path, subject: task, fields: fields, contents: step.old, base: base)
  }
}
