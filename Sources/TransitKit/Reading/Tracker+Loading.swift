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
  /// - Parameters:
  ///   - revision: Where to look for the id of a file that has lost its own.
  ///   - scan: The files, if they have been read already.
  func snapshot(identitiesFrom revision: String = "HEAD", of scan: TaskScan? = nil) throws -> Snapshot {
    var sorter = TaskSorter(try scan ?? store.scanTasks(), projects: try loadProjects(), zone: context.zone)
    try recoverLostIDs(in: &sorter, from: revision)
    sorter.examine(sorter.entries.compactMap { sorter.plainIndex(of: $0.task.id) })
    try separateCopies(in: &sorter)
    try fillInDates(in: &sorter)
    let claims = try counter.knownClaims(consultingRef: sorter.entries.contains { $0.statedNumber == nil })
    sorter.assignNumbers(from: claims)
    return Snapshot(sorter, claims: claims)
  }

  /// A file whose `id` was deleted or mistyped is still the task that was at its path, with its number and comments.
  private func recoverLostIDs(in sorter: inout TaskSorter, from revision: String) throws {
    let indices = sorter.entries.indices.filter { sorter.entries[$0].storedID == nil }
    guard !indices.isEmpty else { return }
    let taken = Set(sorter.entries.compactMap(\.storedID))
    let committed = try repository.offline.files(indices.map { sorter.entries[$0].task.path }, at: revision)
    let workTree = workTreeName
    let written = try Journal(in: store).entries.filter { $0.workTree == workTree }.flatMap(\.changes)
    let lastWrites = Dictionary(written.map { ($0.path, $0.after) }) { $1 }
    for (index, bytes) in zip(indices, committed) {
      let path = sorter.entries[index].task.path
      guard let known = bytes ?? lastWrites[path]?.map(Array.init),
        case let earlier = TaskFile(Document(known), path: path, zone: .utc).values, let id = earlier.id,
        !taken.contains(id), !sorter.hasOutline(with: id),
        // A name such as todo.md can be used again for another task, as on another branch.
        bytes != nil || Layout.isGivenName(FilePath(path).name, number: earlier.number, id: id)
      else { continue }
      sorter.entries[index].task.id = id
    }
  }

  /// Of files that share an id, one is the original and each other a new task. Imports of one record are one task.
  private func separateCopies(in sorter: inout TaskSorter) throws {
    let entries = sorter.entries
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
        sorter.entries[index].task.id = entries[index].task.id.copy(at: entries[index].task.path)
      }
    }
    sorter.entries = sorter.entries.indices.filter { !superseded.contains($0) }.map { sorter.entries[$0] }
  }

  /// A date that a file leaves out is that of its commits, or its modification time while it is uncommitted.
  private func fillInDates(in sorter: inout TaskSorter) throws {
    let indices = sorter.entries.indices.filter { index in
      let task = sorter.entries[index].task
      return task.creationDate == nil || task.lastStatusChangeDate == nil
        || (!task.isOpen && task.completionDate == nil)
    }
    guard !indices.isEmpty else { return }
    let history = try history(of: indices.map { sorter.entries[$0].task.path })
    let uncommitted =
      history.isEmpty ? [] : Set(try repository.offline.uncommittedPaths(under: Layout.Kind.task.folder))
    for index in indices {
      let (file, modified) = (sorter.entries[index].file, sorter.entries[index].source.modified)
      let edited = uncommitted.contains(file.path) ? modified : history[file.path]?.last ?? modified
      var task = sorter.entries[index].task
      if file.lacks(.creationDate) { task.creationDate = history[file.path]?.first ?? modified }
      if file.lacks(.completionDate), !task.isOpen { task.completionDate = edited }
      if file.lacks(.lastStatusChangeDate) { task.lastStatusChangeDate = task.completionDate ?? edited }
      if file.lacks(.modificationDate) { task.modificationDate = edited }
      sorter.entries[index].task = task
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
