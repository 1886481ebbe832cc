import Git
import Platform
import TransitStore

extension Tracker {
  func loadProjects() throws -> ProjectSet {
    let (sources, skipped) = try store.scan(.project)
    return ProjectSet(sources: sources, skipped: skipped)
  }

  /// Reads every task and project. git is asked only about files that leave something open, and never the network.
  ///
  /// - Parameter revision: Where to look for the id of a file that has lost its own.
  func snapshot(identitiesFrom revision: String = "HEAD") throws -> Snapshot {
    let projects = try loadProjects()
    let (sources, skipped) = try store.scan(.task)
    let entries = sources.map { source in
      let file = TaskFile(source.document, path: source.path, zone: surroundings.zone)
      return Snapshot.Entry(task: TransitTask(file, projects: projects), file: file, source: source)
    }
    var snapshot = Snapshot(entries: entries, projects: projects, otherProblems: projects.problems + skipped)
    try recoverLostIDs(in: &snapshot, from: revision)
    try separateCopies(in: &snapshot)
    try fillInDates(in: &snapshot)
    snapshot.assignNumbers(
      from: try counter.knownClaims(consultingRef: snapshot.entries.contains { $0.statedNumber == nil }))
    return snapshot
  }

  /// A file whose `id` was deleted or mistyped is still the task that was at its path, with its number and comments.
  private func recoverLostIDs(in snapshot: inout Snapshot, from revision: String) throws {
    let indices = snapshot.entries.indices.filter { snapshot.entries[$0].file.values.id == nil }
    guard !indices.isEmpty else { return }
    let taken = Set(snapshot.entries.compactMap(\.file.values.id))
    let committed = try repository.offline.files(indices.map { snapshot.entries[$0].task.path }, at: revision)
    let workTree = workTreeName
    let written = try Journal(in: store).entries.filter { $0.workTree == workTree }.flatMap(\.changes)
    let lastWrites = Dictionary(written.map { ($0.path, $0.after) }) { $1 }
    for (index, bytes) in zip(indices, committed) {
      let path = snapshot.entries[index].task.path
      guard let known = bytes ?? lastWrites[path]?.map(Array.init),
        case let earlier = TaskFile(Document(known), path: path, zone: .utc).values, let id = earlier.id,
        !taken.contains(id),
        // A name such as todo.md can be used again for another task, as on another branch.
        bytes != nil || Layout.isGivenName(FilePath(path).name, number: earlier.number, id: id)
      else { continue }
      snapshot.entries[index].task.id = id
    }
  }

  /// Of files that share an id, one is the original and each other a new task. Imports of one record are one task.
  private func separateCopies(in snapshot: inout Snapshot) throws {
    let entries = snapshot.entries
    let groups = Dictionary(grouping: entries.indices) { entries[$0].task.id }.values.filter { $0.count > 1 }
    guard !groups.isEmpty else { return }
    let history = try history(of: groups.joined().map { entries[$0].task.path })
    var superseded: Set<Int> = []
    for group in groups {
      if let source = entries[group[0]].task.metadata[TransitTask.importKey],
        group.allSatisfy({ entries[$0].task.metadata[TransitTask.importKey] == source })
      {
        let latest = group.max { left, right in
          (entries[left].task.modificationDate ?? .distantPast, left) < (
            entries[right].task.modificationDate ?? .distantPast, right
          )
        }
        superseded.formUnion(group.filter { $0 != latest })
        continue
      }
      func rank(_ index: Int) -> (Int, Int, Int) {
        let task = entries[index].task
        return (history[task.path]?.order ?? .max, Layout.likenessToGivenName(of: task), index)
      }
      for index in group.sorted(by: { rank($0) < rank($1) }).dropFirst() {
        snapshot.entries[index].task.id = entries[index].task.id.copy(at: entries[index].task.path)
      }
    }
    snapshot.entries = snapshot.entries.indices.filter { !superseded.contains($0) }.map { snapshot.entries[$0] }
  }

  /// A date that a file leaves out is that of its commits, or its modification time while it is uncommitted.
  private func fillInDates(in snapshot: inout Snapshot) throws {
    let indices = snapshot.entries.indices.filter { index in
      let task = snapshot.entries[index].task
      return task.creationDate == nil || task.lastStatusChangeDate == nil
        || (!task.isOpen && task.completionDate == nil)
    }
    guard !indices.isEmpty else { return }
    let history = try history(of: indices.map { snapshot.entries[$0].task.path })
    let uncommitted =
      history.isEmpty ? [] : Set(try repository.offline.uncommittedPaths(under: Layout.Kind.task.folder))
    for index in indices {
      let (file, modified) = (snapshot.entries[index].file, snapshot.entries[index].source.modified)
      let edited = uncommitted.contains(file.path) ? modified : history[file.path]?.last ?? modified
      var task = snapshot.entries[index].task
      if file.lacks(.creationDate) { task.creationDate = history[file.path]?.first ?? modified }
      if file.lacks(.completionDate), !task.isOpen { task.completionDate = edited }
      if file.lacks(.lastStatusChangeDate) { task.lastStatusChangeDate = task.completionDate ?? edited }
      if file.lacks(.modificationDate) { task.modificationDate = edited }
      snapshot.entries[index].task = task
    }
  }

  /// For each committed path, the author dates of its first and last commit, and the place of its first in history.
  private func history(of paths: [String]) throws -> [String: (first: Timestamp, last: Timestamp, order: Int)] {
    let committed = Array(try repository.offline.tracked(among: paths))
    guard !committed.isEmpty else { return [:] }
    let commits: [LogEntry]
    do {
      let scope = committed.count > 100 ? [Layout.Kind.task.folder] : committed
      commits = try repository.offline.log(["--topo-order", "HEAD"], touching: scope, listingPaths: true)
    } catch is GitError where repository.isPartial {
      // The trees of old commits are on the remote, and reading never fetches.
      return [:]
    }
    var history: [String: (first: Timestamp, last: Timestamp, order: Int)] = [:]
    for (order, commit) in commits.reversed().enumerated() {
      let date = Timestamp(seconds: commit.authorDate)
      for path in commit.paths { history[path, default: (date, date, order)].last = date }
    }
    return history
  }
}
