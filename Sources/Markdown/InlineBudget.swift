/// Decides how much of a document cmark searches for emphasis, links and the other markup inside blocks.
///
/// For each mark, cmark may go over all of a block's text. So a long block is read in pieces that are cut between
/// lines, and what would still cost too much stays as it was typed.
struct InlineBudget {
  /// Whole lines of a block's text.
  struct Piece {
    let range: Range<Int>
    /// False if it stays as it was typed.
    let isParsed: Bool
  }

  /// The most that a piece's bytes times its marks may come to.
  private static let mostWork = 1 << 23

  /// How many more marks may be parsed. Each becomes a node or two of the tree.
  private var marksLeft = 500_000
  /// How many more bytes cmark may spend on copies of link definitions.
  private var copiedBytesLeft: Int
  private let longestDefinition: Int

  init(for document: [UInt8]) {
    copiedBytesLeft = min(16 << 20, 16 * document.count + (256 << 10))
    longestDefinition = LinkDefinitions.longest(in: document)
  }

  /// The pieces of a block's text, which together are all of it. They are charged to the budget.
  mutating func pieces(of text: UnsafeRawBufferPointer) -> [Piece] {
    var pieces: [Piece] = []
    var piece = Tally()
    var start = 0
    while start + piece.bytes < text.count {
      let line = Tally(ofLineAt: start + piece.bytes, in: text)
      if piece.bytes > 0, (piece + line).work > Self.mostWork {
        pieces.append(Piece(range: start..<start + piece.bytes, isParsed: spend(piece)))
        start += piece.bytes
        piece = Tally()
      }
      piece = piece + line
    }
    pieces.append(Piece(range: start..<text.count, isParsed: spend(piece)))
    return pieces
  }

  /// Takes a piece's cost from the budget, or returns false if that is too much.
  private mutating func spend(_ piece: Tally) -> Bool {
    let copiedBytes = piece.possibleLinks * longestDefinition
    guard piece.work <= Self.mostWork, piece.marks <= marksLeft, copiedBytes <= copiedBytesLeft else { return false }
    marksLeft -= piece.marks
    copiedBytesLeft -= copiedBytes
    return true
  }
}

/// What a stretch of text holds that cmark spends effort on.
private struct Tally {
  var bytes = 0
  var marks = 0
  var possibleLinks = 0
  var possibleAddresses = 0

  /// For each mail address cmark keeps a copy of all the text after it, which weighs more than a look at that text.
  var work: Int { bytes * (marks + 32 * possibleAddresses) }

  static func + (left: Tally, right: Tally) -> Tally {
    Tally(
      bytes: left.bytes + right.bytes, marks: left.marks + right.marks,
      possibleLinks: left.possibleLinks + right.possibleLinks,
      possibleAddresses: left.possibleAddresses + right.possibleAddresses)
  }
}

extension Tally {
  init(ofLineAt start: Int, in text: UnsafeRawBufferPointer) {
    self.init()
    for byte in text[start...] {
      bytes += 1
      switch Unicode.Scalar(byte) {
      case "\n": return
      case "*", "_", "~", "`", "[", "(", ")", "<", "!", "&", "\\", ":": marks += 1
      case "@":
        marks += 1
        possibleAddresses += 1
      case "]":
        marks += 1
        possibleLinks += 1
      default: break
      }
    }
  }
}
