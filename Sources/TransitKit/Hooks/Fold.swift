import Git
import Platform
import TransitStore

/// Closes, stamps and numbers task files inside the commit that was just made.
///
/// A file has three versions, in the commit, the index and the work tree, and each is changed on its own. So what was
/// unstaged stays unstaged, and nothing enters the commit that the user did not put there.
struct Fold {
  private let tracker: Tracker
  private let commit: NewCommit
  private let closing: Set<UniqueID>
  private let changed: Set<String>

  private var inCommit: [String: [UInt8]] = [:]
  private var inIndex: [(entry: IndexEntry, bytes: [UInt8])] = []
  private var inWorkTree: [FileWrite] = []
  private(set) var closed: [TaskChange] = []
  private(set) var stamped = 0
  /// Whether a file changed in the work tree that the commit does not hold.
  private(set) var leavesSomeOut = false

  /// - Parameter changed: The paths under `.transit/` that the commit changed.
  init(tracker: Tracker, commit: NewCommit, closing: Set<UniqueID>, changed: Set<String>) {
    self.tracker = tracker
    self.commit = commit
    self.closing = closing
    self.changed = changed
  }

  var changesCommit: Bool { !inCommit.isEmpty }
  private var repository: Repository { tracker.repository }

  /// Works out the new versions, and adds those of the work tree to the transaction.
  mutating func prepare(in transaction: inout Transaction) throws {
    self = Fold(tracker: tracker, commit: commit, closing: closing, changed: changed)
    let tasks = transaction.snapshot.entries(at: changed, orWith: closing)
    let projects = transaction.snapshot.projects.files.filter {
      changed.contains($0.file.path) && $0.file.document.isWritable
    }
    let files =
      tasks.map { (path: $0.task.path, subject: $0.task.id) }
      + projects.map { (path: $0.file.path, subject: $0.file.project.id) }
    guard !files.isEmpty else { return }
    let paths = files.map(\.path)
    let stored = try storedVersions(of: paths)
    let baselines = try transaction.baselines(of: files, committedIn: commit.predecessors) { baselines in
      projects.isEmpty && tasks.count < 100
        && tasks.indices.allSatisfy { index in
          ([stored[index].committed, stored[index].indexed?.bytes].compactMap { $0.map(Document.init) } + [
            tasks[index].file.document
          ]).allSatisfy(baselines[index].vouches)
        }
    }
    let tracker = tracker
    let now = transaction.now

    for (index, entry) in tasks.enumerated() where entry.file.document.isWritable || closing.contains(entry.task.id) {
      let closes = closing.contains(entry.task.id)
      let outcome = try tracker.skippingUnwritable(entry) {
        let file = try Self.transform(entry.file, of: entry, baseline: baselines[index], closingAt: closes ? now : nil)
        let wasOpen = stored[index].committed.map {
          TaskFile(Document($0), path: file.path, zone: .utc).status != .done
        }
        try record(stored[index], at: file.path, countsAsStamp: !closes) { document in
          // Usually all three versions are one.
          if document.bytes == entry.file.document.bytes { return file.document }
          let version = TaskFile(document, path: file.path, zone: tracker.context.zone)
          // Another task may have been committed at this path than the one that is there now.
          guard version.values.id.map({ $0 == entry.task.id || $0.copy(at: file.path) == entry.task.id }) ?? true else {
            return document
          }
          return try Self.transform(version, of: entry, baseline: baselines[index], closingAt: closes ? now : nil)
            .document
        }
        return (file, wasOpen)
      }
      guard let (file, wasOpen) = outcome else { continue }
      let after = transaction.write(file, over: entry)
      if closes, entry.task.isOpen || wasOpen == true { closed.append(TaskChange(before: entry.task, after: after)) }
      if stored[index].committed == nil, file.document.bytes != entry.file.document.bytes { leavesSomeOut = true }
    }

    for (index, (file, source)) in zip(tasks.count..., projects) {
      func stamp(_ document: Document) throws -> Document {
        let version = ProjectFile(
          document, path: file.path, ignoringID: file.project.id == .project(stem: file.project.stem))
        return try baselines[index].isCommitted(document)
          ? document : version.stamped(against: baselines[index], modified: source.modified).document
      }
      try record(stored[index], at: file.path, countsAsStamp: true, stamp)
      transaction.replace(source, with: try stamp(file.document), of: file.project.id)
    }
    inWorkTree = transaction.writes
  }

  /// Puts the new versions in the index and in a commit that takes the new one's place, in one step or not at all.
  ///
  /// - Returns: That commit, if one was needed.
  func replaceCommit() throws -> ObjectID? {
    guard changesCommit || !inIndex.isEmpty else { return nil }
    let objects = repository.openObjects()
    let staged = try inIndex.map { (entry: $0.entry, blob: try objects.write(Object(.blob, $0.bytes))) }
    let replacement = changesCommit ? try writeReplacement(in: objects) : commit.entry.id
    try repository.moveHead(from: commit.position, to: replacement, as: .amend, reason: commit.reflogMessage) { draft in
      try requireUnchanged(in: draft)
      try draft.replace(staged)
      if changesCommit, try repository.isPublished(commit.entry.id) {
        throw TransitError(.gitFailed, "It has been pushed or tagged already.", fix: "Run Transit's hook first.")
      }
    }
    guard changesCommit else { return nil }
    if let amended = commit.amended { tellOthers(that: amended, became: replacement) }
    return replacement
  }

  private func writeReplacement(in objects: any ObjectStore) throws -> ObjectID {
    let original = try CommitObject(commit.entry.id, in: objects)
    let blobs = try inCommit.mapValues { try objects.write(Object(.blob, $0)) }
    return try original.write(withTree: objects.tree(original.tree, replacing: blobs), in: objects, of: repository)
  }

  /// Throws `Overtaken` if someone has staged one of the files since it was read, or has changed or stashed it.
  private func requireUnchanged(in draft: Repository) throws {
    let entries = try indexEntries(of: inIndex.map(\.entry.file.path), in: draft)
    guard inIndex.allSatisfy({ entries[$0.entry.file.path] == [$0.entry] }),
      try inWorkTree.allSatisfy({ try tracker.store.read($0.path)?.bytes == $0.contents })
    else { throw Overtaken() }
  }

  /// After this hook git copies an amended commit's notes and runs post-rewrite, but with the hash that it made itself.
  private func tellOthers(that amended: ObjectID, became replacement: ObjectID) {
    do {
      try repository.copyNotes(along: [Rewrite(old: amended, new: replacement)], by: .amend)
      try repository.announce([Rewrite(old: commit.entry.id, new: replacement)], by: .amend)
    } catch {
      tracker.warn("Notes and post-rewrite did not follow the commit. \(TransitError(wrapping: error).cause)")
    }
  }

  private func indexEntries(of paths: [String], in repository: Repository) throws -> [String: [IndexEntry]] {
    guard !paths.isEmpty else { return [:] }
    return Dictionary(
      grouping: try repository.indexEntries(under: paths.count > 100 ? [Layout.root] : paths), by: \.file.path)
  }

  /// What git holds of one file.
  private struct Stored {
    var committed: [UInt8]?
    var indexed: (entry: IndexEntry, bytes: [UInt8])?
  }

  private func storedVersions(of paths: [String]) throws -> [Stored] {
    // What git holds of a filtered file is not its text, and must not be edited as if it were.
    let filtered = try repository.filtered(among: paths)
    let entries = try indexEntries(of: paths, in: repository)
    // The index's blobs are asked for by hash, because the index may have changed by now.
    let names = paths.flatMap { ["\(commit.entry.id):\($0)", entries[$0]?.first?.file.blob.description ?? ""] }
    let blobs = try repository.objects(named: names)
    return paths.enumerated().map { index, path in
      guard !filtered.contains(path) else { return Stored() }
      var stored = Stored(committed: blobs[2 * index]?.bytes)
      // `git add --intent-to-add` leaves an empty blob, which is not a version.
      if let entry = entries[path]?.first, entry.stage == .merged, let bytes = blobs[2 * index + 1]?.bytes,
        !bytes.isEmpty || stored.committed != nil
      {
        stored.indexed = (entry, bytes)
      }
      return stored
    }
  }

  private mutating func record(
    _ stored: Stored, at path: String, countsAsStamp: Bool, _ transform: (Document) throws -> Document
  ) throws {
    func changing(_ bytes: [UInt8]?) throws -> (old: Document, new: Document)? {
      guard let old = bytes.map(Document.init), old.isWritable else { return nil }
      let new = try transform(old)
      return new.bytes == old.bytes ? nil : (old, new)
    }
    let (committed, indexed) = (try changing(stored.committed), try changing(stored.indexed?.bytes))
    inCommit[path] = committed?.new.bytes
    if let entry = stored.indexed?.entry, let indexed { inIndex.append((entry, indexed.new.bytes)) }
    if countsAsStamp, let committed, !committed.new.isSame(as: committed.old) { stamped += 1 }
  }

  private static func transform(
    _ file: TaskFile, of entry: Snapshot.Entry, baseline: Baseline, closingAt now: Timestamp?
  ) throws -> TaskFile {
    let closes = now != nil && file.status != .done
    guard closes || !baseline.isCommitted(file.document) else { return try file.identified(as: entry.task) }
    let stamped = try file.stamped(as: entry.task, against: baseline, modified: entry.source.modified)
    guard closes, let now else { return stamped }
    return try stamped.applying(TaskEdit(status: .done), at: now).touched(at: now)
  }
}
