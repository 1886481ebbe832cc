import Platform
import UnicodeText

/// The messages of those commits in HEAD's history that match a pattern, kept in a file so that the history is walked once.
package struct MessageIndex {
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
    let context = "\(pattern) \(try files.readText(repository.commonDirectory / "shallow") ?? "")"
    let selection = ["--regexp-ignore-case", "--extended-regexp", "--grep=" + pattern, head.description]
    var reader = RecordReader(((try? files.read(path)) ?? [])[...])
    var stored: (tip: ObjectID, log: [UInt8])?
    if var record = try? reader.frame(), (try? record.text()) == context,
      let tip = (try? record.text()).flatMap({ ObjectID($0) }), let bytes = try? record.data()
    {
      stored = (tip, Array(bytes))
    }
    if let stored, stored.tip == head {
      log = stored.log
      return
    }

    // This fails if the old tip has been pruned.
    if let stored, case let dropped = try repository.attempt(["rev-list", stored.tip.description, "^\(head)", "--"]),
      dropped.succeeded
    {
      log =
        try repository.rawLog(selection + ["^\(stored.tip)"])
        + Self.removing(Set(dropped.output.split(separator: 0x0A)), from: stored.log)
    } else {
      log = try repository.rawLog(selection)
    }
    var writer = RecordWriter()
    writer.add(context)
    writer.add(head.description)
    writer.add(log)
    writer.framed.withUnsafeBytes { files.saveCache($0, at: path) }
  }

  /// The commits whose record has one of `words` in lower or in upper case, newest first.
  ///
  /// A word `isNumber` if a digit after it would make it another.
  package func commits(with words: [(text: String, isNumber: Bool)]) -> [LogEntry] {
    let ranges = log.withUnsafeBytes { log in
      words.flatMap { [($0.lowercased(), $1), ($0.uppercased(), $1)] }.flatMap { spelling, isNumber in
        var (ranges, start) = ([Range<Int>](), 0)
        while let found = log.offset(of: Array(spelling.utf8), from: start) {
          start = found + spelling.utf8.count
          guard !isNumber || start == log.count || log[start] &- 0x30 >= 10 else { continue }
          start = log[start...].firstIndex(of: 0) ?? log.count
          ranges.append((log[..<found].lastIndex(of: 0).map { $0 + LogEntry.separator.count } ?? 0)..<start)
        }
        return ranges
      }
    }
    return Set(ranges).sorted { $0.lowerBound < $1.lowerBound }.compactMap { LogEntry(record: log[$0]) }
  }

  private static func removing(_ hashes: Set<ArraySlice<UInt8>>, from log: [UInt8]) -> [UInt8] {
    guard !hashes.isEmpty else { return log }
    var kept: [UInt8] = []
    for record in LogEntry.records(in: log) where !hashes.contains(record.prefix { $0 != 0x0A }) {
      kept += LogEntry.separator
      kept += record
    }
    return kept
  }
}
