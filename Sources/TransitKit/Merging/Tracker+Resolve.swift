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
    let unmerged = try repository.unmergedPaths().filter { FilePath($0).isInside(FilePath(Layout.root)) }.sorted()
    let stages = Dictionary(grouping: try repository.indexEntries(under: Layout.root), by: \.file.path)
    let style = try mergeStyle(isConfigInConflict: unmerged.contains(Layout.config))

    let resolutions = try transact(.automatic) { transaction in
      var resolutions = try unmerged.compactMap { path -> Resolution? in
        let entries = stages[path, default: []]
        // A conflict over a link or a submodule is not one of Transit's.
        guard !entries.isEmpty else { return nil }
        let sides = try repository.objects(
          named: [IndexEntry.Stage.base, .ours, .theirs].map { ":\($0.rawValue):\(path)" }
        ).map { $0?.bytes }
        return try resolve(path, base: sides[0], ours: sides[1], theirs: sides[2], style: style, in: &transaction)
      }
      let sources =
        transaction.snapshot.entries.map(\.source) + transaction.snapshot.projects.files.map(\.source)
        + (try store.scan(.comment).sources)
      for source in sources where !unmerged.contains(source.path) {
        guard let markers = source.bytes.flatMap(ConflictMarkers.init) else { continue }
        resolutions.append(
          try merge(
            source, base: markers.base ?? [], ours: markers.ours, theirs: markers.theirs, style: style,
            isInHistory: false, in: &transaction))
      }
      return resolutions
    }.value
    try repository.stage(
      resolutions.filter { unmerged.contains($0.path) }.flatMap { [$0.path, $0.otherPath].compactMap(\.self) })
    return resolutions
  }

  /// Also refuses a newer format, on either side.
  private func mergeStyle(isConfigInConflict: Bool) throws -> TrackerConfig.MergeStyle {
    guard isConfigInConflict else { return try store.config().merge }
    let sides = try repository.objects(
      named: [IndexEntry.Stage.ours, .theirs].map { ":\($0.rawValue):\(Layout.config)" })
    return try sides.map { try TrackerConfig($0?.bytes ?? []).merge }.contains(.fields) ? .fields : .file
  }

  private func resolve(
    _ path: String, base: [UInt8]?, ours: [UInt8]?, theirs: [UInt8]?, style: TrackerConfig.MergeStyle,
    in transaction: inout Transaction
  ) throws -> Resolution {
    let source = try store.read(path)
    if let source, source.bytes.flatMap(ConflictMarkers.init) == nil,
      ![ours, theirs].contains(where: { $0?.isSameText(as: source.bytes ?? []) == true })
    {
      return Resolution(path: path, kind: .keptYours)
    }
    guard try repository.filtered(among: [path]).isEmpty else {
      throw TransitError(
        .invalidFile, "\(path) goes through a git filter, so its versions cannot be read.", fix: "Settle it by hand.")
    }
    guard let ours, let theirs else {
      let survivor = ours ?? theirs
      if source == nil { transaction.add(FileWrite(path: path, expected: nil, contents: survivor), of: nil) }
      return Resolution(path: path, kind: survivor == nil && source == nil ? .removed : .keptEdit)
    }
    return try merge(
      source ?? .missing(path), base: base ?? [], ours: ours, theirs: theirs, style: style, isInHistory: true,
      in: &transaction)
  }

  private func merge(
    _ source: Store.Source, base: [UInt8], ours: [UInt8], theirs: [UInt8], style: TrackerConfig.MergeStyle,
    isInHistory: Bool,
    in transaction: inout Transaction
  ) throws -> Resolution {
    let path = source.path
    if let merged = try merge(
      base: base, ours: ours, theirs: theirs, path: path, style: style, isInHistory: isInHistory)
    {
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
    let names = [mover.values.number, nil].map { Layout.taskPath(name: mover.name, number: $0, id: mover.id) }
    let taken = Set(transaction.writes.map(\.path) + [path])
    let free = try (names + ["\(Layout.Kind.task.folder)/\(mover.id).md"]).first {
      try !taken.contains($0) && store.read($0) == nil
    }
    guard let free else {
      throw TransitError(
        .invalidFile, "There is no free name for the second task at \(path).", fix: "Settle it by hand.")
    }
    transaction.add(FileWrite(path: free, expected: nil, contents: moved), of: nil)
    transaction.add(FileWrite(path: path, expected: source.bytes, contents: files[0].bytes), of: nil)
    return Resolution(path: path, kind: .keptBoth, otherPath: free)
  }
}
