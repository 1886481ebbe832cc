import UnicodeText

/// What the log says of a commit.
package struct LogEntry: Equatable, Sendable {
  package let id: ObjectID
  package let parents: [ObjectID]
  package let author: String
  /// Seconds since 1970.
  package let authorDate: Int64
  /// For reading only: long runs of combining marks are broken up, so that it is quick to compare.
  package let message: String
  /// The files that the commit changed, if they were asked for.
  package let paths: [String]

  /// What starts each record. No commit message has a NUL in it.
  static let separator: [UInt8] = [0, 1]
  /// The format of `git log` for a record: the separator, then the hash, parents, date, author and message in lines.
  static let format = "%x00%x01%H%n%P%n%at%n%an%n%B"

  /// The records of a log, without their separators.
  static func records(in log: [UInt8]) -> [ArraySlice<UInt8>] {
    var starts: [Int] = []
    log.withUnsafeBytes { log in
      while let found = log.offset(of: separator, from: starts.last ?? 0) { starts.append(found + separator.count) }
    }
    let ends = starts.dropFirst().map { $0 - separator.count } + [log.count]
    return zip(starts, ends).map { start, end in log[start..<end] }
  }

  /// Reads a record, in which a NUL ends the formatted part and each path after it.
  init?(record: ArraySlice<UInt8>) {
    let parts = record.split(separator: .nul)
    guard let formatted = parts.first else { return nil }
    let lines = formatted.split(separator: .lineFeed, maxSplits: 4, omittingEmptySubsequences: false).map(\.utf8Text)
    guard lines.count == 5, let id = ObjectID(lines[0]) else { return nil }
    self.id = id
    parents = lines[1].split(separator: " ").compactMap { ObjectID($0) }
    authorDate = Int64(lines[2]) ?? 0
    author = lines[3]
    message = lines[4].withShortMarkRuns
    paths = parts.dropFirst().map { field in
      field.drop { $0 == .lineFeed }.utf8Text
    }
  }
}
