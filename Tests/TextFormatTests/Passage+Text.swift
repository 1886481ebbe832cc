import Markdown

extension Passage {
  /// The text without its traits.
  var text: String { runs.map(\.text).joined() }
}
