import TransitKit
import UnicodeText

/// What a column of a spreadsheet is for.
enum ColumnRole: Hashable {
  /// One of the columns of Transit's own export.
  case own(CSVColumn)
  case comment
  /// The tasks that the row's task blocks.
  case blocks
  /// Plane's JSON list of links of every kind.
  case relations
  /// Jira's "To Do", "In Progress" or "Done" for a status of any name.
  case statusCategory
  /// How a task was finished.
  case resolution
  case cancellationDate
  /// A date or a tick.
  case archived

  static let name = own(.name)
  static let parent = own(.field(TaskField.parent.field))
  static let blockedBy = own(.field(TaskField.blockedBy.field))
  static let due = own(.field(TaskField.due.field))

  /// The role that a title names. The lower its rank, the more specific the title is.
  static func meaning(ofTitle title: String) -> (role: ColumnRole, rank: Int)? {
    if let meaning = byWord[title.plainWord] { return meaning }
    if let role = linkRole(ofTitle: title) { return (role, 0) }
    // A unit or a zone may follow in brackets.
    guard let bracket = title.lastIndex(where: "([".contains), let meaning = byWord[String(title[..<bracket]).plainWord]
    else { return nil }
    return (meaning.role, meaning.rank + byWord.count)
  }

  /// What the summary calls it. `--column` takes the same word.
  var word: String {
    switch self {
    case .own(.displayId), .own(.taskId): "id"
    case .own(.creationDate): "created"
    case .own(.modificationDate): "updated"
    case .own(.completionDate): "completed"
    case .own(let column): column.title
    case .comment: "comment"
    case .blocks: "blocks"
    case .relations: "relations"
    case .statusCategory: "statusCategory"
    case .resolution: "resolution"
    case .cancellationDate: "cancelled"
    case .archived: "archived"
    }
  }

  /// Whether several columns of one sheet can have it, as Jira's several "Labels" and its two kinds of id do.
  var takesSeveralColumns: Bool {
    switch self {
    case .own(.field(let field)): field.kind == .set || field.holdsLinks
    case .own(.displayId), .comment, .blocks: true
    default: false
    }
  }

  var holdsDate: Bool {
    if case .own(let column) = self { return column.holdsDate }
    return self == .cancellationDate
  }

  /// Jira has a column for each direction of each kind of link, and does not translate the kind.
  private static func linkRole(ofTitle title: String) -> ColumnRole? {
    let word = title.plainWord
    guard word.hasSuffix("blocks") else { return nil }
    if ["inward", "entrant", "entrada", "interno", "eingehend"].contains(where: word.contains) { return .blockedBy }
    return ["outward", "sortant", "sali", "saida", "externo", "ausgehend"].contains(where: word.contains)
      ? .blocks : nil
  }

  private static let byWord: [String: (role: ColumnRole, rank: Int)] = {
    let others: [ColumnRole] = [
      .comment, .blocks, .relations, .statusCategory, .resolution, .cancellationDate, .archived,
    ]
    var meanings: [String: (role: ColumnRole, rank: Int)] = [:]
    for role in CSVColumn.all.map(own) + others {
      var titles = ColumnTitles.mostSpecific[role] ?? []
      if case .own(let column) = role { titles += column.firstKnownWords }
      titles += ColumnTitles.further[role] ?? []
      for (rank, title) in titles.enumerated() where meanings[title.plainWord] == nil {
        meanings[title.plainWord] = (role, rank)
      }
    }
    return meanings
  }()
}
