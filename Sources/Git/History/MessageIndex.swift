import Platform
import UnicodeText

/// The messages of those commits in HEAD's history that match a pattern.
///
/// They are kept in a file, so that the history is walked once.
package struct MessageIndex {
  /// What the file holds.
  private struct Stored {
    /// The commit that HEAD was at.
    let tip: ObjectID
    let log: [UInt8]
  }

  /// The records that `Repository.rawLog` gives, newest first.
  private let log: [UInt8]

  /// Brings the file up to date with HEAD, by reading only the commits in which the two differ.
  ///
  /// - Parameter pattern: An extended regular expression, in which case does not count.
  package init(of repository: Repository, matching pattern: String, cachedAt path: FilePath) throws {
    guard let head = try repository.head() else {
      log = []
      return
    }
    let files = FileSystem().with(repository.sharing)
    // Deepening a shallow clone gives the same commits other histories.
    let shallowCommits = try files.readText(repository.commonDirectory / "shallow") ?? ""
    let context = "\(pattern) \(shallowCommits)"
    // A file that is unreadable or damaged is simply made again.
    let stored = try? Self.load(from: path, context: context, with: files)
    if let stored, stored.tip == head {
      log = stored.log
      return
    }
    log = try Self.log(of: head, matching: pattern, reusing: stored, in: repository)
    Self.save(Stored(tip: head, log: log), to: path, context: context, with: files)
  }

  /// The commits whose record has one of `words` in lower or in upper case, newest first.
  ///
  /// A word that `isNumber` does not count where a digit follows it, so `T-1` is not found in `T-12`.
  package func commits(with words: [(text: String, isNumber: Bool)]) -> [LogEntry] {
    var records: Set<Range<Int>> = []
    for word in words {
      for spelling in [word.text.lowercased(), word.text.uppercased()] {
        records.formUnion(self.records(with: Array(spelling.utf8), isNumber: word.isNumber))
      }
    }
    let inOrder = records.sorted { $0.lowerBound < $1.lowerBound }
    return inOrder.compactMap { LogEntry(record: log[$0]) }
  }

  private func records(with word: [UInt8], isNumber: Bool) -> [Range<Int>] {
    log.withUnsafeBytes { log in
      var records: [Range<Int>] = []
      var position = 0
      while let found = log.offset(of: word, from: position) {
        position = found + word.count
        let isFollowedByDigit = position < log.count && log[position].isASCIIDigit
        if isNumber, isFollowedByDigit { continue }
        // The only NUL before a record is that of its separator, and the next one ends it.
        var start = 0
        if let separator = log[..<found].lastIndex(of: .nul) { start = separator + LogEntry.separator.count }
        let end = log[position...].firstIndex(of: .nul) ?? log.count
        records.append(start..<end)
        position = end
      }
      return records
    }
  }

  private static func log(
    of head: ObjectID, matching pattern: String, reusing stored: Stored?, in repository: Repository
  ) throws -> [UInt8] {
    let selection = ["--regexp-ignore-case", "--extended-regexp", "--grep=" + pattern, head.description]
    guard let stored else { return try repository.rawLog(selection) }
    let dropped = try repository.attempt(["rev-list", stored.tip.description, "^\(head)", "--"])
    // That fails if the old tip has been pruned.
    guard dropped.succeeded else { return try repository.rawLog(selection) }
    let added = try repository.rawLog(selection + ["^\(stored.tip)"])
    return added + removing(Set(dropped.output.split(separator: .lineFeed)), from: stored.log)
  }

  private static func removing(_ hashes: Set<ArraySlice<UInt8>>, from log: [UInt8]) -> [UInt8] {
    guard !hashes.isEmpty else { return log }
    var kept: [UInt8] = []
    for record in LogEntry.records(in: log) {
      let hash = record.prefix { $0 != .lineFeed }
      if hashes.contains(hash) { continue }
      kept += LogEntry.separator
      kept += record
    }
    return kept
  }

  private static let layoutVersion = 1

  /// Nil if there is no file, or it was made in another context.
  private static func load(from path: FilePath, context: String, with files: FileSystem) throws -> Stored? {
    guard let bytes = try files.read(path) else { return nil }
    var reader = RecordReader(bytes[...])
    var record = try reader.frame(layout: Self.layoutVersion)
    guard try record.text() == context else { return nil }
    guard let tip = ObjectID(try record.text()) else { return nil }
    guard let log = try record.data() else { return nil }
    return Stored(tip: tip, log: Array(log))
  }

  private static func save(_ stored: Stored, to path: FilePath, context: String, with files: FileSystem) {
    var writer = RecordWriter()
    writer.add(context)
    writer.add(stored.tip.description)
    writer.add(stored.log)
    writer.framed(layout: Self.layoutVersion).withUnsafeBytes { files.saveCache($0, at: path) }
  }
}
