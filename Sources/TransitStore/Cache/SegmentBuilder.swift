import Platform
import TransitModel

/// Gathers files of one kind, decodes them, and makes a segment of them.
struct SegmentBuilder {
  private struct Entry {
    let text: Range<Int>
    let path: Range<Int>
    let fingerprint: FileStatus.Fingerprint
    let modified: Timestamp
  }

  private let kind: Layout.Kind
  /// The texts and paths, one after another.
  private var bytes: [UInt8] = []
  private var entries: [Entry] = []

  init(for kind: Layout.Kind) {
    self.kind = kind
    // This is enough for a batch of ordinary files, and saves copying them as it grows.
    bytes.reserveCapacity(120 << 10)
  }

  /// Adds a file that is in memory already.
  mutating func add(_ text: [UInt8], at path: String, modified: Timestamp) {
    let start = bytes.count
    bytes += text
    finishEntry(startingAt: start, path: path, fingerprint: FileStatus.Fingerprint(), modified: modified)
  }

  /// Reads a file from its kind's folder. Returns false if anything at all is in the way.
  ///
  /// - Parameter time: A file that changed about then or later could change again unseen, so it gets no fingerprint.
  mutating func read(_ path: String, from folder: OpenFolder, settledBy time: Int64) -> Bool {
    let start = bytes.count
    let nameInFolder = String(path.utf8.dropFirst(kind.folder.utf8.count + 1)) ?? path
    guard let status = folder.read(nameInFolder, limit: Limits.fileBytes, onto: &bytes) else { return false }
    let fingerprint = status.fingerprint.isSettled(by: time) ? status.fingerprint : FileStatus.Fingerprint()
    finishEntry(
      startingAt: start, path: path, fingerprint: fingerprint, modified: Timestamp(milliseconds: status.modified))
    return true
  }

  func segment() -> CacheSegment {
    bytes.withUnsafeBytes { bytes in
      var writer = ValueWriter()
      var decoded: [(record: Range<Int>, outline: TaskOutline?)] = []
      for entry in entries {
        let start = writer.bytes.count
        let outline = decode(UnsafeRawBufferPointer(rebasing: bytes[entry.text]), into: &writer)
        decoded.append((start..<writer.bytes.count, outline))
      }
      return writer.bytes.withUnsafeBytes { records in
        let files = zip(entries, decoded).map { entry, decoded in
          let text = UnsafeRawBufferPointer(rebasing: bytes[entry.text])
          let record = UnsafeRawBufferPointer(rebasing: records[decoded.record])
          var facts = CacheSegment.Facts(of: text, record: record, outline: decoded.outline, modified: entry.modified)
          facts.fingerprint = entry.fingerprint
          let path = UnsafeRawBufferPointer(rebasing: bytes[entry.path])
          return CacheSegment.File(facts: facts, path: path, text: text, record: record)
        }
        return CacheSegment(count: files.count) { files[$0] }
      }
    }
  }

  /// Writes the file's record, if it is sound. Returns its outline, if it is a task.
  private func decode(_ text: UnsafeRawBufferPointer, into writer: inout ValueWriter) -> TaskOutline? {
    guard kind == .comment else { return TaskRecord.write(decoding: text, into: &writer) }
    CommentRecord.write(decoding: text, into: &writer)
    return nil
  }

  private mutating func finishEntry(
    startingAt start: Int, path: String, fingerprint: FileStatus.Fingerprint, modified: Timestamp
  ) {
    let end = bytes.count
    bytes.append(text: path)
    entries.append(Entry(text: start..<end, path: end..<bytes.count, fingerprint: fingerprint, modified: modified))
  }
}
