import Git
import Platform
import TransitStore

/// How a conflict under `.transit/` was settled.
package struct Resolution: Sendable {
  package enum Kind: String, Sendable {
    /// By last write wins.
    case merged
    /// They were two tasks, and one has moved to `otherPath`.
    case keptBoth
    /// One side had moved the task to `otherPath`, where it now is.
    case followedMove
    /// One side had deleted the file.
    case keptEdit
    /// The user had already settled it in the work tree.
    case keptYours
    /// Neither side has the file.
    case removed
  }

  package let path: String
  package let kind: Kind
  package var otherPath: String?
}

extension Tracker {
  /// Settles every conflict under `.transit/` as the merge driver would: those in the index, which are then staged,
  /// and those left as markers in a file.
  package func resolve() throws -> [Resolution] {
    try requireFolder()
    let unmerged = try repository.unmergedPaths().filter(Layout.holds).sorted()
    let stages = Dictionary(grouping: try repository.indexEntries(under: [Layout.root]), by: \.file.path)
    let style = try mergeStyle()

    let resolutions = try transact(.automatic) { transaction in
      var resolutions: [Resolution] = []
      // A conflict over a link or a submodule is not one of Transit's.
      for path in unmerged where stages[path] != nil && !resolutions.contains(where: { $0.otherPath == path }) {
        resolutions.append(try resolve(path, style: style, in: &transaction))
      }
      // A file with markers has a problem, and so is among the examined.
      let sources =
        transaction.snapshot.examined.map(\.source) + transaction.snapshot.projects.files.map(\.source)
        + (try store.scan(.comment).sources)
      for source in sources where !unmerged.contains(source.path) {
        guard let markers = source.bytes.flatMap(ConflictMarkers.init) else { continue }
        let sides = MergeSides(
          path: source.path, base: markers.base ?? [], ours: markers.ours, theirs: markers.theirs, source: .markers)
        resolutions.append(try merge(sides, into: source, style: style, in: &transaction))
      }
      return resolutions
    }.value
    try repository.stage(
      resolutions.filter { unmerged.contains($0.path) }.flatMap { [$0.path, $0.otherPath].compactMap(\.self) })
    return resolutions
  }

  private func resolve(_ path: String, style: TrackerConfig.MergeStyle, in transaction: inout Transaction) throws
    -> Resolution
  {
    let stages = try repository.objects(
      named: [IndexEntry.Stage.base, .ours, .theirs].map { ":\($0.rawValue):\(path)" })
    let (base, ours, theirs) = (stages[0]?.bytes ?? [], stages[1]?.bytes, stages[2]?.bytes)
    let source = try store.read(path)
    if let bytes = source.map({ $0.bytes ?? [] }), ConflictMarkers(bytes) == nil,
      ![ours, theirs].contains(where: { $0?.isSameText(as: bytes) == true })
    {
      return Resolution(path: path, kind: .keptYours)
    }
    guard try repository.filtered(among: [path]).isEmpty else {
      throw TransitError(
        .invalidFile, "\(path) goes through a git filter, so its versions cannot be read.", fix: "Settle it by hand.")
    }
    if let ours, let theirs {
      let sides = MergeSides(path: path, base: base, ours: ours, theirs: theirs)
      return try merge(sides, into: source ?? .missing(path), style: style, in: &transaction)
    }
    guard let survivor = ours ?? theirs else { return Resolution(path: path, kind: .removed) }

    // What git takes for a deletion is a move if the task is at another path: its identity is its id.
    let id = TaskFile(Document(survivor), path: path, zone: .utc).values.id
    if let moved = transaction.snapshot.entries.first(where: {
      id != nil && $0.storedID == id && $0.task.path != path
    })?.source,
      let merged = try merge(
        MergeSides(path: moved.path, base: base, ours: moved.bytes ?? [], theirs: survivor), style: style)
    {
      transaction.add(FileWrite(path: moved.path, expected: moved.bytes, contents: merged), of: nil)
      transaction.add(FileWrite(path: path, expected: source?.bytes, contents: nil), of: nil)
      return Resolution(path: path, kind: .followedMove, otherPath: moved.path)
    }
    if source == nil { transaction.add(FileWrite(path: path, expected: nil, contents: survivor), of: nil) }
    return Resolution(path: path, kind: .keptEdit)
  }

  private func merge(
    _ sides: MergeSides, into source: Store.Source, style: TrackerConfig.MergeStyle, in transaction: inout Transaction
  ) throws -> Resolution {
    let (path, base, ours, theirs) = (sides.path, sides.base, sides.ours, sides.theirs)
    if let merged = try merge(sides, style: style) {
      transaction.add(FileWrite(path: path, expected: source.bytes, contents: merged), of: nil)
      return Resolution(path: path, kind: .merged)
    }
    // Which task moves must not depend on the direction of the merge. If git took one for a rename of the base, the
    // path is that one's own, and the base's task moves.
    let baseID = TaskFile(Document(base), path: path, zone: .utc).id
    let files = [ours, theirs].map { (bytes: $0, file: TaskFile(Document($0), path: path, zone: .utc)) }
      .sorted { ($0.file.id == baseID ? 1 : 0, $0.file.id) < ($1.file.id == baseID ? 1 : 0, $1.file.id) }
    let mover = files[1].file
    // An id derived from the old path is stored, or the move would change it.
    let moved = mover.lacks(.id) ? try mover.changing { $0.id = mover.id }.document.bytes : files[1].bytes
    let free = try freePath(
      for: (mover.name, mover.values.number, mover.id), avoiding: Set(transaction.writes.map(\.path) + [path]))
    transaction.add(FileWrite(path: free, expected: nil, contents: moved), of: nil)
    transaction.add(FileWrite(path: path, expected: source.bytes, contents: files[0].bytes), of: nil)
    return Resolution(path: path, kind: .keptBoth, otherPath: free)
  }
}
