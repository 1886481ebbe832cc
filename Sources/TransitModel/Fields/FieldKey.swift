/// A frontmatter key that Transit understands. The cases are in the order that new files list them.
package enum FieldKey: String, CaseIterable, Sendable {
  case id, displayId, name, title, status, type, project, tags, due
  case color, gitRepo
  case creationDate, lastStatusChangeDate, completionDate, modificationDate, metadata
  case author, date, agent
  case format, merge

  /// The field that a key names, in any case and with or without separators.
  package init?(typed key: String) {
    guard let field = FieldKey(rawValue: key) ?? Self.bySpelling[key.looseSpelling] else { return nil }
    self = field
  }

  private static let bySpelling = Dictionary(
    uniqueKeysWithValues: allCases.map { ($0.rawValue.looseSpelling, $0) } + [("colour", .color)])
}

extension String {
  /// The word in lower case, without spaces, dashes and underscores.
  var looseSpelling: String { lowercased().filter { !$0.isWhitespace && $0 != "-" && $0 != "_" } }
}
