import Git
import Platform
import TransitStore

/// One step in a task's life.
package struct HistoryEntry: Equatable, Sendable {
  package let date: Timestamp
  /// Both nil for a change that is not committed.
  package let commit: String?
  package let author: String?
  /// Nil if this is where the task was added.
  package let before: TransitTask?
  /// The task as it became or, if its file was deleted, as it last was.
  package var after: TransitTask
  package var isDeletion = false

  package init(date: Timestamp, commit: String?, author: String?, before: TransitTask?, after: TransitTask) {
    (self.date, self.commit, self.author, self.before, self.after) = (date, commit, author, before, after)
  }

  fileprivate var isNews: Bool {
    isDeletion || before.map { $0.status != after.status || !after.changes(from: $0).isEmpty } ?? true
  }
}

extension Tracker {
  /// The changes to a task's status and fields, newest first: those that are not committed, then git's.
  package func history(of task: TransitTask) throws -> [HistoryEntry] {
    try uncommittedSteps(of: [task])
      + committedSteps(["--topo-order", "HEAD"], at: task.path).map { $0.named(like: task) }
  }

  /// The same for every task.
  ///
  /// - Parameter limit: How many steps are wanted, so that a long history need not be read to its start.
  package func history(limit: Int?) throws -> [HistoryEntry] {
    let tasks = try snapshot().entries.map(\.task)
    let paths = Set(try repository.offline.uncommittedPaths(under: Layout.Kind.task.folder))
    let byID = Dictionary(tasks.map { ($0.id, $0) }) { first, _ in first }
    let pending = try uncommittedSteps(of: tasks.filter { paths.contains($0.path) })
    var steps: [HistoryEntry] = []
    for bound in (limit.map { [["-\(min($0, 1 << 20) * 2 + 10)"]] } ?? []) + [[]] where steps.count < limit ?? .max {
      steps = try pending + committedSteps(bound + ["--date-order", "HEAD"], at: Layout.Kind.task.folder)
    }
    return steps.prefix(limit ?? .max).map { step in byID[step.after.id].map(step.named) ?? step }
  }

  /// The status that an abandoned task had before, if the journal or git still knows it.
  func statusBeforeAbandoning(_ task: TransitTask) throws -> Status? {
    guard task.status == .abandoned else { return nil }
    do {
      return try findStatusBeforeAbandoning(task)
    } catch is GitError where repository.isPartial {
      // Old trees are on the remote, and reading never fetches.
      return nil
    }
  }

  private func findStatusBeforeAbandoning(_ task: TransitTask) throws -> Status? {
    // The journal goes first, because a commit can hold several changes of status.
    let writes = try Journal(in: store).entries.reversed().filter { !$0.isUndo }
    for change in writes.flatMap(\.changes) where change.subject == task.id {
      let files = [change.before, change.after].compactMap {
        $0.map { TaskFile(Document(Array($0)), path: task.path, zone: context.zone) }
      }
      if files.count == 2, files[0].status != .abandoned, files[1].values.lifecycle == task.lifecycle {
        return files[0].status
      }
    }
    if let step = try uncommittedSteps(of: [task]).first, step.before?.status != .abandoned {
      return step.before?.status
    }

    // Finding an old commit takes a walk through all later ones, so the answer is kept for this version of the file.
    let (path, key) = (
      store.localFolder / "abandoned", Array("\(task.id) \(task.modificationDate?.milliseconds ?? 0) ".utf8)
    )
    let known = ((try? store.files.read(path)) ?? []).split(separator: 0x0A)
    if let line = known.last(where: { $0.starts(with: key) }),
      let status = Status(rawValue: String(decoding: line.dropFirst(key.count), as: UTF8.self))
    {
      return status
    }
    // One commit at a time, since git walks to the root to be sure that there are no more.
    var revision = "HEAD"
    // Passing over commits by their date is several times quicker than comparing their trees.
    let date = (task.modificationDate ?? now).adding(seconds: 86_400).seconds
    if let earlier = try repository.offline.log(["-1", "--min-age=\(max(0, date))", "HEAD"]).first?.id.description,
      try repository.offline.files([task.path], at: earlier) == repository.offline.files([task.path], at: "HEAD")
    {
      revision = earlier
    }
    while let commit = try repository.offline.log(["-1", "--no-merges", revision], touching: [task.path]).first {
      revision = "\(commit.id)^"
      guard let step = try committedSteps(["--no-walk", commit.id.description], at: task.path).first,
        step.before?.status != .abandoned
      else { continue }
      guard let status = step.before?.status else { return nil }
      let lines = known.suffix(1000).map { Array($0) } + [key + status.rawValue.utf8]
      Array(lines.joined(separator: [0x0A])).withUnsafeBytes { store.files.saveCache($0, at: path) }
      return status
    }
    return nil
  }

  private func uncommittedSteps(of tasks: [TransitTask]) throws -> [HistoryEntry] {
    let projects = try loadProjects()
    return zip(tasks, try repository.offline.files(tasks.map(\.path), at: "HEAD")).map { task, bytes in
      HistoryEntry(
        date: task.modificationDate ?? now, commit: nil, author: nil,
        before: bytes.map { version($0, at: task.path, projects: projects) }, after: task)
    }.filter(\.isNews).sorted { $0.date > $1.date }
  }

  private func committedSteps(_ selection: [String], at path: String) throws -> [HistoryEntry] {
    let (git, projects) = (repository.offline, try loadProjects())
    let commits: [(commit: LogEntry, files: [FileChange])]
    let blobs: [ObjectID: [UInt8]]
    do {
      commits = try git.changes(selection, to: [path]).map { ($0, $1.filter { Layout.kind(of: $0.path) == .task }) }
      blobs = try git.blobs(commits.flatMap(\.files).flatMap { [$0.old?.id, $0.new?.id].compactMap(\.self) })
    } catch is GitError where git.isPartial {
      warn("This partial clone lacks old versions of the tasks, and reading never fetches. Their history is left out.")
      return []
    }
    return commits.flatMap { commit, files in
      func versions(_ side: KeyPath<FileChange, TreeEntry?>) -> [TransitTask?] {
        files.map { ($0[keyPath: side].flatMap { blobs[$0.id] }, $0.path) }.parallelMap { bytes, path in
          bytes.map { version($0, at: path, projects: projects) }
        }
      }
      let pairs = zip(versions(\.old), versions(\.new))
      // A file that goes while its id comes up elsewhere was moved.
      let gone = Dictionary(pairs.compactMap { old, new in new == nil ? old.map { ($0.id, $0) } : nil }) { first, _ in
        first
      }
      let present = Set(pairs.compactMap { $1?.id })
      return pairs.compactMap { old, new -> HistoryEntry? in
        guard let task = new ?? old, new != nil || !present.contains(task.id) else { return nil }
        var entry = HistoryEntry(
          date: Timestamp(seconds: commit.authorDate), commit: commit.id.description, author: commit.author,
          before: old ?? gone[task.id], after: task)
        entry.isDeletion = new == nil
        return entry
      }.filter(\.isNews).sorted { $0.after.number ?? .max > $1.after.number ?? .max }
    }
  }

  private func version(_ bytes: [UInt8], at path: String, projects: ProjectSet) -> TransitTask {
    TransitTask(TaskFile(Document(bytes), path: path, zone: context.zone), projects: projects)
  }
}

extension HistoryEntry {
  /// The step under the id and number that the task has now, which an old version may lack.
  fileprivate func named(like task: TransitTask) -> HistoryEntry {
    var entry = self
    (entry.after.id, entry.after.number) = (task.id, task.number)
    return entry
  }
}
