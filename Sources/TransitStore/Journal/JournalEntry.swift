import Platform
import TransitModel

/// One change to one or more files.
package struct JournalEntry: Equatable, Sendable {
  /// Who made a change, which decides whether `undo` takes it back.
  package enum Origin: Equatable, Sendable {
    /// The user, through a command or the board.
    case user
    /// A hook, a sync, a repair or another program.
    case automatic
    /// The storing of ids and numbers, which does not count as an edit of the task.
    case numbering
    /// The taking back of the entry with this serial.
    case undo(of: Int64)
  }

  package struct Change: Equatable, Sendable {
    package let path: String
    /// The task or project that the file holds.
    package let subject: UniqueID?
    /// What to go back to. Nil for a file that the change created.
    package let before: ArraySlice<UInt8>?
    /// Nil for a file that the change deleted.
    package let after: ArraySlice<UInt8>?

    package init(path: String, subject: UniqueID?, before: ArraySlice<UInt8>?, after: ArraySlice<UInt8>?) {
      self.path = path
      self.subject = subject
      self.before = before
      self.after = after
    }
  }

  /// Users keep these, so a later layout must go on reading this one.
  static let layoutVersion = 1

  /// A random number that tells the entry from all others. It is never negative.
  package let serial: Int64
  package let time: Timestamp
  package let origin: Origin
  /// Which of the repository's work trees was changed.
  package let workTree: String
  package let summary: String
  package let changes: [Change]

  package var isUndo: Bool { if case .undo = origin { true } else { false } }

  package init(time: Timestamp, origin: Origin, workTree: String, summary: String, changes: [Change]) {
    serial = .random(in: 0 ... .max)
    self.time = time
    self.origin = origin
    self.workTree = workTree
    self.summary = summary
    self.changes = changes
  }

}

// MARK: The bytes in the journal

extension JournalEntry {
  init(from reader: inout RecordReader) throws(RecordReader.Damaged) {
    serial = try reader.number()
    time = Timestamp(milliseconds: try reader.number())
    origin = Origin(code: try reader.number())
    workTree = try reader.text()
    summary = try reader.text()
    var changes: [Change] = []
    while !reader.rest.isEmpty {
      let path = try reader.text()
      let subject = try reader.data()?.withUnsafeBytes(UniqueID.init(utf8:))
      let before = try reader.data()
      let after = try reader.data()
      changes.append(Change(path: path, subject: subject, before: before, after: after))
    }
    self.changes = changes
  }

  var encoded: [UInt8] {
    var writer = RecordWriter()
    writer.add(serial)
    writer.add(time.milliseconds)
    writer.add(origin.code)
    writer.add(workTree)
    writer.add(summary)
    for change in changes {
      writer.add(change.path)
      writer.add(change.subject?.description ?? "")
      writer.add(change.before)
      writer.add(change.after)
    }
    return writer.framed(layout: Self.layoutVersion)
  }
}

extension JournalEntry.Origin {
  /// The number that stands for the origin. An undo stores a serial, so the others are negative.
  fileprivate var code: Int64 {
    switch self {
    case .user: -1
    case .numbering: -2
    case .automatic: -3
    case .undo(let serial): serial
    }
  }

  /// Reads a stored number. One that is not known counts as automatic, so that `undo` leaves its change alone.
  fileprivate init(code: Int64) {
    switch code {
    case 0...: self = .undo(of: code)
    case Self.user.code: self = .user
    case Self.numbering.code: self = .numbering
    default: self = .automatic
    }
  }
}
