/// Why a text is not read as Markdown at all. Past these limits cmark's time or memory would grow out of proportion.
package enum MarkdownLimit: Error, Equatable, CustomStringConvertible {
  case nesting
  case length

  /// How deep lists and quotes may lie in one another. A log's row of `>` across the screen still fits.
  static let deepestNesting = 200
  /// How many lines a text may have, where each marker of a list or quote counts as one more, and so does every eighth
  /// level that a line lies in.
  package static let mostLines = 1_000_000

  /// What the text does, as the end of a sentence.
  package var description: String {
    switch self {
    case .nesting: "nests lists or quotes more than \(Self.deepestNesting) deep"
    case .length: "has more lines, lists and quotes than can be read quickly"
    }
  }

  /// What stands above a text that is shown without being read.
  var notice: String { "This text \(self), so it is shown as typed, without a checklist." }
}
