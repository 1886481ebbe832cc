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

    let isEditedByHand = [origin?.modificationDate, own.modificationDate].contains(rival.date)
    let rivalTime = isEditedByHand ? max(rival.date, rival.timeOfHandEdit()) : rival.date
    return time == rivalTime ? other.precedes(own) : time > rivalTime
  }
}
