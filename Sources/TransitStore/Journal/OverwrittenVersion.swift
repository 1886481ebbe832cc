import Platform
import TransitModel
import UnicodeText

/// A version of a file that lost a merge.
///
/// It may be the only copy, so each is a file of its own beside the journal, flushed to disk and outside its bound.
package struct OverwrittenVersion: Equatable, Sendable {
  /// The raw values are stored. A release that does not know one reads it as `open`.
  package enum State: Int64, Sendable {
    case open = 0
    /// The user has restored or combined it, or a later commit holds all that it did. It is kept all the same.
    case settled = 1
    /// Open, and lost only to a rebase. A commit that was built on it settles it when that is replayed in turn.
    case lostInRebase = 2
  }

  /// Users keep these, so a later layout must go on reading this one.
  static let layoutVersion = 1

  /// When the merge happened.
  package let time: Timestamp
  package let path: String
  package let subject: UniqueID?
  /// The keys in which it differed from what was kept.
  package let fields: [String]
  package let contents: [UInt8]
  /// The version that both sides came from. Empty if there was none.
  package let base: [UInt8]
  package var state = State.open

  package var isSettled: Bool { state == .settled }

  package init(time: Timestamp, path: String, subject: UniqueID?, fields: [String], contents: [UInt8], base: [UInt8]) {
    self.time = time
    self.path = path
    self.subject = subject
    self.fields = fields
    self.contents = contents
    self.base = base
  }

  init(from reader: inout RecordReader) throws(RecordReader.Damaged) {
    time = Timestamp(milliseconds: try reader.number())
    path = try reader.text()
    subject = UniqueID(try reader.text())
    contents = Array(try reader.data() ?? [])
    base = Array(try reader.data() ?? [])
    state = State(rawValue: try reader.number()) ?? .open
    var fields: [String] = []
    while !reader.rest.isEmpty { fields.append(try reader.text()) }
    self.fields = fields
  }

  var encoded: [UInt8] {
    var writer = RecordWriter()
    writer.add(time.milliseconds)
    writer.add(path)
    writer.add(subject?.description ?? "")
    writer.add(contents)
    writer.add(base)
    writer.add(state.rawValue)
    for field in fields { writer.add(field) }
    return writer.framed(layout: Self.layoutVersion)
  }

  /// A name to pick this version by. It depends only on the version, so a merge that is run again keeps it once.
  package var id: String {
    let checksum = (Array(path.utf8) + contents).withUnsafeBytes(\.checksum)
    let lastTenHexDigits = Int(checksum & 0xFF_FFFF_FFFF)
    return "v" + lastTenHexDigits.padded(to: 10, radix: 16)
  }
}
