/// The two versions that git has woven into one file.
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

  /// Nil unless the bytes hold a whole set of markers. A set that starts inside a code fence is someone's example.
  package init?(_ bytes: [UInt8]) {
    guard bytes.contains(UInt8(ascii: "<")) else { return nil }
    var (ours, base, theirs) = ([UInt8](), [UInt8](), [UInt8]())
    var (section, isFenced, first, conflicts, bases) = (Section.common, false, Int?.none, 0, 0)
    for line in bytes.lines(in: bytes.indices) {
      switch (section, Self.marker(of: bytes[line])) {
      case (.common, "<") where !isFenced:
        section = .ours
        first = first ?? line.lowerBound
      case (.ours, "|"):
        section = .base
        bases += 1
      case (.ours, "="), (.base, "="):
        section = .theirs
      case (.theirs, ">"):
        section = .common
        conflicts += 1
      default:
        if section == .common || section == .ours {
          if bytes[line].starts(with: "```".utf8) || bytes[line].starts(with: "~~~".utf8) { isFenced.toggle() }
          ours += bytes[line]
        }
        if section == .common || section == .base { base += bytes[line] }
        if section == .common || section == .theirs { theirs += bytes[line] }
      }
    }
    guard let first, conflicts > 0, section == .common else { return nil }
    (self.ours, self.theirs, self.base, offset) = (ours, theirs, bases == conflicts ? base : nil, first)
  }

  /// Two whole files as one conflict.
  package static func weave(ours: [UInt8], theirs: [UInt8]) -> [UInt8] {
    let ended = { (side: [UInt8]) in side.last == .lineFeed ? side : side + [.lineFeed] }
    return ["<<<<<<< ours\n".utf8 + ended(ours), "=======\n".utf8 + ended(theirs), Array(">>>>>>> theirs\n".utf8)]
      .flatMap(\.self)
  }

  private static func marker(of line: ArraySlice<UInt8>) -> Unicode.Scalar? {
    guard let first = line.first, "<|=>".utf8.contains(first), line.prefix(while: { $0 == first }).count == 7 else {
      return nil
    }
    return line.dropFirst(7).first.map { $0 == .space || $0.isLineEnd } ?? true ? Unicode.Scalar(first) : nil
  }
}
