import UnicodeText

/// A stretch of a Markdown document that starts on a new line, with what is needed to show it as text.
package struct Passage: Equatable, Sendable {
  package struct Traits: OptionSet, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package static let heading = Traits(rawValue: 1 << 0)
    package static let strong = Traits(rawValue: 1 << 1)
    package static let emphasis = Traits(rawValue: 1 << 2)
    package static let struck = Traits(rawValue: 1 << 3)
    package static let code = Traits(rawValue: 1 << 4)
    package static let link = Traits(rawValue: 1 << 5)
    /// Raw HTML, or a link's address.
    package static let aside = Traits(rawValue: 1 << 6)
  }

  /// A stretch of text that has the same traits throughout.
  package struct Run: Equatable, Sendable {
    package var text: String
    package let traits: Traits
  }

  /// What stands before a passage's text.
  package enum Marker: Equatable, Sendable {
    case bullet
    case number(Int)
    /// `index` is the item's place in `ChecklistItem.all`.
    case checkbox(index: Int, isChecked: Bool)
    case rule
  }

  package var runs: [Run] = []
  package var marker: Marker?
  /// How many lists and block quotes it lies in.
  package var listDepth = 0
  package var quoteDepth = 0
  /// Whether a blank line goes before it.
  package var isSetOff = false

  /// The passages of a text. One that is past a `MarkdownLimit` is given line by line as it was typed, below a notice.
  package static func all(in markdown: String) -> [Passage] {
    let bytes = Array(markdown.withShortMarkRuns.utf8)
    do {
      var builder = PassageBuilder(checklist: try ChecklistItem.read(from: bytes))
      let document = try MarkdownDocument(bytes, extensions: [.table, .strikethrough])
      document.walk { builder.visit($0, isEntering: $1) }
      return builder.passages
    } catch {
      let notice = Passage(runs: [Run(text: error.notice, traits: .aside)])
      let blankLine = Passage()
      return [notice, blankLine] + linesAsTyped(in: bytes)
    }
  }

  private static func linesAsTyped(in bytes: [UInt8]) -> [Passage] {
    SourceLines(bytes).map { range in
      let line = bytes[range].prefix { !$0.isLineEnd }
      if line.isEmpty { return Passage() }
      return Passage(runs: [Run(text: String(decoding: line, as: UTF8.self), traits: [])])
    }
  }
}
