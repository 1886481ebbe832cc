import CUtf8proc

// Swift and utf8proc both put a letter's combining marks in order by a quadratic sort: Swift whenever it compares or
// hashes text, and utf8proc whenever it normalizes it.

extension String {
  /// More combining marks in a row than this are slow to compare. No language needs nearly as many.
  package static let mostMarksInARow = 200

  package var hasTooManyMarksInARow: Bool { endOfMarkRun(from: startIndex) != nil }

  /// The text with an invisible joiner wherever there are too many marks in a row. Marks are not sorted across one.
  package var withShortMarkRuns: String {
    var result = ""
    var start = startIndex
    while let end = endOfMarkRun(from: start) {
      result += String(unicodeScalars[start..<end])
      result.unicodeScalars.append(Self.joiner)
      start = end
    }
    guard start > startIndex else { return self }
    return result + String(unicodeScalars[start...])
  }

  private static let joiner: Unicode.Scalar = "\u{34F}"

  /// The first mark from `start` on that is one too many in a row.
  private func endOfMarkRun(from start: Index) -> Index? {
    guard utf8.count > Self.mostMarksInARow else { return nil }
    // Looking for ASCII reads the whole text, so only the first call for a text does it.
    if start == startIndex, isASCII { return nil }
    var marks = 0
    return unicodeScalars[start...].firstIndex { scalar in
      marks = scalar.isSortedMark ? marks + 1 : 0
      return marks > Self.mostMarksInARow
    }
  }
}

extension Unicode.Scalar {
  /// Whether normalization may move this, or what it decomposes into.
  fileprivate var isSortedMark: Bool {
    guard !isASCII else { return false }
    if utf8proc_get_property(Int32(value)).pointee.combining_class != 0 { return true }
    // These three Tibetan vowels have no class of their own, and decompose into marks that have one.
    return self == "\u{F73}" || self == "\u{F75}" || self == "\u{F81}"
  }
}
