import Git
import TransitStore

/// One of the tracker's files, as another branch or work tree has changed it.
struct ChangedFile: Sendable {
  let path: String
  /// The task that the file holds, or that a comment is on. Nil for any other file.
  let task: UniqueID?
  let bytes: [UInt8]
  /// What the file was before. Nil if it is new.
  let base: [UInt8]?
  let author: String?
  /// When it was written, by the rule that decides merges.
  let time: Timestamp
  /// Whether the bytes are those of a merge by fields with another version.
  private(set) var isMerged = false

  var isTask: Bool { task != nil && !isComment }
  var isComment: Bool { path.utf8.starts(with: Layout.Kind.comment.folder.utf8) }
}

extension ChangedFile {
  /// Nil for a file that says nothing for sure, as when it is encrypted or has conflict markers.
  init?(path: String, document: Document, bytes: [UInt8], base: [UInt8]?, author: String?, time: Timestamp) {
    guard document.isWritable else { return nil }
    let task: UniqueID? =
      switch Layout.kind(of: path) {
      case .task: TaskFile(document, path: path, zone: .utc).id
      case .comment: Layout.task(ofCommentAt: path)
      case .project, .milestone, nil: nil
      }
    self.init(path: path, task: task, bytes: bytes, base: base, author: author, time: time)
  }
}

/// A version of a task's file that another may be later than.
struct RivalVersion {
  let bytes: [UInt8]
  /// Its `modificationDate`.
  let date: Timestamp
  /// When it counts as written if it was edited by hand. This is asked only where that matters.
  let timeOfHandEdit: () -> Timestamp
}

extension RivalVersion {
  init(_ file: ChangedFile) { self.init(bytes: file.bytes, date: file.time) { file.time } }
}

extension ChangedFile {
  /// What a merge by fields would make of this version and another, if both have changes. Otherwise it is itself.
  func mergedByFields(with rival: RivalVersion) -> ChangedFile {
    guard let base, base != rival.bytes else { return self }
    let ours = VersionMerge.Version(rival.bytes, path: path, time: time(of: rival))
    let theirs = VersionMerge.Version(bytes, path: path, time: time)
    guard let merge = VersionMerge(base: base, ours: ours, theirs: theirs, style: .fields) else { return self }
    let result = Document(merge.result)
    let hasBoth = [ours, theirs].allSatisfy { !result.isSame(as: $0.file.document, ignoring: VersionMerge.bookkeeping) }
    // A version that is merely behind the base has no changes of its own.
    guard hasBoth, rival.date >= Document(base).modificationDate ?? .distantPast else { return self }
    var merged = ChangedFile(path: path, task: task, bytes: merge.result, base: base, author: author, time: time)
    merged.isMerged = true
    return merged
  }

  /// Whether a merge would keep this version instead of the rival.
  func isLater(than rival: RivalVersion) -> Bool {
    if bytes == rival.bytes { return false }
    // Where only one side has changed a file, git takes that side whatever the dates say.
    if base == rival.bytes { return true }
    let own = Document(bytes)
    let other = Document(rival.bytes)
    if own.isSame(as: other) { return false }
    let origin = base.map(Document.init)
    if origin?.isSame(as: other) == true { return true }

    let rivalTime = time(of: rival)
    return time == rivalTime ? other.precedes(own) : time > rivalTime
  }

  /// A rival that differs from this version or its base, and yet has the same date, was edited by hand.
  private func time(of rival: RivalVersion) -> Timestamp {
    let isEditedByHand = [base, bytes].contains { $0.flatMap { Document($0).modificationDate } == rival.date }
    return isEditedByHand ? max(rival.date, rival.timeOfHandEdit()) : rival.date
  }
}
