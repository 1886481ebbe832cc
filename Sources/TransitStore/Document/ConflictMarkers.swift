/// The two versions in a file that has git's conflict markers.
package struct ConflictMarkers: Sendable {
  package let ours: [UInt8]
  package let theirs: [UInt8]
  /// The version that both came from, if every conflict shows it (`merge.conflictStyle=diff3`).
  package let base: [UInt8]?
  /// Where the first marker is.
  let offset: Int

  private enum Section {
    case common, ours, base, theirs
  }

  private static let markerLength = 7

  /// Returns nil unless the bytes hold a whole set of markers. A set that starts inside a code fence is an example.
  package init?(_ bytes: [UInt8]) {
    guard bytes.contains(UInt8(ascii: "<")) else { return nil }
    var ours: [UInt8] = []
    var base: [UInt8] = []
    var theirs: [UInt8] = []
    var section = Section.common
    var isInCodeFence = false
    var firstOffset: Int?
    var conflictCount = 0
    var baseCount = 0
    for range in bytes.lines(in: bytes.indices) {
      let line = bytes[range]
      switch (section, Self.marker(of: line)) {
      case (.common, "<") where !isInCodeFence:
        section = .ours
        firstOffset = firstOffset ?? range.lowerBound
      case (.ours, "|"):
        section = .base
        baseCount += 1
      case (.ours, "="), (.base, "="):
        section = .theirs
      case (.theirs, ">"):
        section = .common
        conflictCount += 1
      default:
        if section == .common || section == .ours {
          if Self.isCodeFence(line) { isInCodeFence.toggle() }
          ours += line
        }
        if section == .common || section == .base { base += line }
        if section == .common || section == .theirs { theirs += line }
      }
    }
    guard let firstOffset, section == .common else { return nil }
    self.ours = ours
    self.theirs = theirs
    self.base = baseCount == conflictCount ? base : nil
    offset = firstOffset
  }

  /// Writes two whole files as one conflict.
  package static func weave(ours: [UInt8], theirs: [UInt8]) -> [UInt8] {
    var bytes = Array("<<<<<<< ours\n".utf8)
    bytes += endingInLineFeed(ours)
    bytes += "=======\n".utf8
    bytes += endingInLineFeed(theirs)
    bytes += ">>>>>>> theirs\n".utf8
    return bytes
  }

  private static func endingInLineFeed(_ bytes: [UInt8]) -> [UInt8] {
    bytes.last == .lineFeed ? bytes : bytes + [.lineFeed]
  }

  private static func isCodeFence(_ line: ArraySlice<UInt8>) -> Bool {
    line.starts(with: "```".utf8) || line.starts(with: "~~~".utf8)
  }

  /// The character that a marker line repeats, or nil for any other line.
  private static func marker(of line: ArraySlice<UInt8>) -> Unicode.Scalar? {
    guard let first = line.first, "<|=>".utf8.contains(first) else { return nil }
    guard line.prefix(while: { $0 == first }).count == markerLength else { return nil }
    if let next = line.dropFirst(markerLength).first, next != .space, !next.isLineEnd { return nil }
    return Unicode.Scalar(first)
  }
}
