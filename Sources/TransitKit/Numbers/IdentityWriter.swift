import Git
import TransitStore

/// Stores tasks' ids and numbers in their files. That is not a write: nothing is dated, and `undo` passes over it.
struct IdentityWriter {
  let pipeline: WritePipeline
  let repository: Repository

  /// Stores the id and the known number of each chosen task whose file may lack them, and returns those tasks.
  ///
  /// A provisional file that Transit named takes its numbered name, unless git tracks it.
  @discardableResult
  func store(
    identitiesFrom revision: String = "HEAD", after addition: Numbering.RecentAddition? = nil,
    where isChosen: (Snapshot.Entry) throws -> Bool
  ) throws -> [TransitTask] {
    let scan = try addition.map { try pipeline.store.scanTasks(since: $0.snapshot.scan, rereading: $0.task.path) }
    return try pipeline.performWithoutCommit(as: .numbering, identitiesFrom: revision, startingFrom: scan) {
      transaction in
      let entries = try transaction.snapshot.examined.filter { try isChosen($0) && $0.file.document.isWritable }
      let renamable = try renamablePaths(among: entries.map(\.task), after: addition)
      return try entries.map { try Self.store($0, mayRename: renamable.contains($0.task.path), in: &transaction) }
    }
  }

  private func renamablePaths(among tasks: [TransitTask], after addition: Numbering.RecentAddition?) throws
    -> Set<String>
  {
    let paths = tasks.filter { $0.number != nil && Layout.isProvisionalPath($0.path, of: $0.id) }.map(\.path)
    // If the index is as it was before a file was made, git need not be asked about that file.
    let knownUntracked = try addition?.index == repository.indexFingerprint() ? addition?.task.path : nil
    return Set(paths).subtracting(try repository.tracked(among: paths.filter { $0 != knownUntracked }))
  }

  private static func store(_ entry: Snapshot.Entry, mayRename: Bool, in transaction: inout Transaction) throws
    -> TransitTask
  {
    var task = entry.task
    let identified = try entry.file.identified(as: task).document.bytes
    // A file in UTF-16 reads as other bytes than it has, and is not converted for nothing.
    let contents = identified == entry.file.document.bytes ? entry.raw.bytes : identified
    var write = FileWrite(path: task.path, expected: entry.raw.bytes, contents: contents)
    write.keepsModificationTime = true
    let numberedPath = Layout.taskPath(name: task.name, number: task.number, id: task.id)
    if mayRename, try transaction.store.read(numberedPath) == nil { write.newPath = numberedPath }
    transaction.add(write, of: task.id)
    task.path = write.finalPath
    return task
  }
}
