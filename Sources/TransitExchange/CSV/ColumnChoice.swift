import TransitKit
import UnicodeText

/// What the user has said that a column is for.
package struct ColumnChoice: Sendable {
  let title: String
  /// Nil leaves it in the metadata.
  let role: ColumnRole?

  /// Reads `SOURCE=FIELD`. It splits at the last `=`, because only the source's title can have one.
  package init(_ pair: String) throws(TransitError) {
    guard let equals = pair.lastIndex(of: "=") else {
      throw TransitError(
        .invalidInput, "\(pair.quoted) is not SOURCE=FIELD.", fix: #"Write it like --column "Headline=name"."#)
    }
    title = pair[..<equals].trimmed
    let word = pair[equals...].dropFirst().trimmed
    if ["none", "metadata"].contains(word.bareWord) {
      role = nil
    } else if let meaning = ColumnRole.meaning(ofTitle: word) {
      role = meaning.role
    } else {
      throw TransitError(
        .invalidInput, "A column cannot become \(word.quoted)." + word.suggestion(among: Self.words),
        fix: "Use \(Self.words.listed("or")).")
    }
  }

  init(title: String, role: ColumnRole?) {
    self.title = title
    self.role = role
  }

  func names(_ other: String) -> Bool { other.trimmed.caseFolded == title.caseFolded }

  private static let words: [String] = {
    let texts: [CSVColumn] = [
      .name, .description, .status, .displayId, .creationDate, .modificationDate, .completionDate,
    ]
    return ((texts + Field.all.map(CSVColumn.field)).map(ColumnRole.own) + [.blocks, .comment]).map(\.word)
  }()
}
