import TransitStore

/// The rule for two versions of one file: the later is kept. Nothing local enters into it, so every clone decides alike.
struct VersionMerge {
  struct Version {
    let bytes: [UInt8]
    let file: TaskFile
    let time: Timestamp

    init(_ bytes: [UInt8], path: String, time: Timestamp) {
      self.bytes = bytes
      self.time = time
      file = TaskFile(bytes: bytes, path: path)
    }
  }

  /// Fields that change along with others, and whose loss alone is nothing to tell the user about.
  static let bookkeeping =
    Document.identityFields + [.modificationDate, .creationDate, .lastStatusChangeDate, .completionDate]

  /// What counts as overwritten when no key differs, as with a YAML comment.
  static let textOutsideFields = ["text"]

  /// What the file becomes.
  let result: [UInt8]
  let loser: Version
  /// What the loser changed and the result does not have. Empty if nothing was lost.
  let overwritten: [String]

  /// Nil if the versions are of two different tasks, which must not overwrite each other.
  ///
  /// - Parameter base: What both came from. Empty if each side added the file.
  init?(base: [UInt8], ours: Version, theirs: Version, style: TrackerConfig.MergeStyle) {
    let path = ours.file.path
    let ancestor = base.isEmpty ? nil : TaskFile(bytes: base, path: path)
    let isTask = Layout.kind(of: path) == .task
    guard !isTask || Self.isOneTask(ours.file, theirs.file, base: ancestor) else { return nil }

    let oursIsLater =
      ours.time == theirs.time ? theirs.file.document.precedes(ours.file.document) : ours.time > theirs.time
    let winner = oursIsLater ? ours : theirs
    let loser = oursIsLater ? theirs : ours
    var document = winner.file.document
    var overwritten = Self.losses(of: loser.file.document, to: document, base: ancestor?.document)
    if style == .fields, let ancestor, Layout.kind(of: path) != nil,
      let merge = FieldMerge(base: ancestor.document, winner: document, loser: loser.file.document, path: path)
    {
      let isNew = !merge.document.isSame(as: document)
      document = merge.document
      overwritten = merge.overwritten
      // Later than both, by an amount that does not depend on when or where the merge is made.
      if isNew { document.touch(at: winner.time.after(winner.time)) }
    }
    if isTask { document = Self.identifying(TaskFile(document, path: path, zone: .utc), from: loser.file) }
    result = document.bytes == winner.file.document.bytes ? winner.bytes : document.bytes
    self.loser = loser
    self.overwritten = overwritten
  }

  private static func isOneTask(_ ours: TaskFile, _ theirs: TaskFile, base: TaskFile?) -> Bool {
    func identity(of side: TaskFile) -> UniqueID {
      guard let base else { return side.id }
      guard let id = side.values.id else { return base.id }
      // Storing an id does not make another task, whether it was derived for a bare file or for a copy.
      let isStoredForCopy = id == base.id.copy(at: side.path)
      let isStoredForBareFile = base.values.id == nil && id == .task(path: side.path, name: side.name)
      return isStoredForCopy || isStoredForBareFile ? base.id : id
    }
    return identity(of: ours) == identity(of: theirs)
  }

  /// The winner with the loser's id and number, where it has none of its own.
  private static func identifying(_ winner: TaskFile, from loser: TaskFile) -> Document {
    let isUnstoredCopy = winner.values.id != nil && loser.values.id == winner.id.copy(at: winner.path)
    let identified = try? winner.changing { values in
      if winner.lacks(.id) || isUnstoredCopy { values.id = loser.values.id }
      if winner.lacks(.displayId) || isUnstoredCopy { values.number = loser.values.number }
    }
    // A winner too damaged to edit is kept as it is: the counter still knows its number.
    return (identified ?? winner).document
  }

  /// What `loser` changed since `base` that `winner` does not have.
  static func losses(of loser: Document, to winner: Document, base: Document?) -> [String] {
    if loser.isSame(as: winner, ignoring: bookkeeping) || base?.isSame(as: loser, ignoring: bookkeeping) == true {
      return []
    }
    let differing = loser.differences(from: winner, ignoring: bookkeeping)
    let changed = base.map { loser.differences(from: $0, ignoring: bookkeeping) } ?? differing
    let lost = differing.filter(changed.contains)
    // What is left when no key differs is a YAML comment or the like, which is worth keeping too.
    let differsInNoKey = differing.isEmpty || changed.isEmpty
    return differsInNoKey ? textOutsideFields : lost
  }
}
