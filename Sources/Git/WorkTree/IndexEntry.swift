/// A file in the index.
package struct IndexEntry: Equatable, Sendable {
  /// Which version an entry is. A path in conflict has up to three, and no merged one.
  package enum Stage: Int, Sendable {
    case merged, base, ours, theirs
  }

  package let file: TrackedFile
  package let stage: Stage
  let skipsWorkTree: Bool
  let isAssumedUnchanged: Bool

  /// Whether git has been told not to look at the file.
  var isOverlooked: Bool { skipsWorkTree || isAssumedUnchanged }

  /// Reads a line of `ls-files -v --stage`. Nil if it is not for a regular file.
  init?(line: PathLine) {
    // The words are "<tag> <mode> <hash> <stage>".
    let words = line.words
    guard words.count == 4 else { return nil }
    guard let file = TrackedFile(path: line.path, mode: words[1], hash: words[2]) else { return nil }
    guard let stage = Stage(digit: words[3]) else { return nil }
    self.file = file
    self.stage = stage
    // The tag is S for a file that skips the work tree, and any tag is in lower case for one assumed unchanged.
    let tag = words[0]
    skipsWorkTree = tag.uppercased() == "S"
    isAssumedUnchanged = tag.allSatisfy(\.isLowercase)
  }
}

extension IndexEntry.Stage {
  init?(digit: Substring) {
    guard let number = Int(digit) else { return nil }
    self.init(rawValue: number)
  }
}
