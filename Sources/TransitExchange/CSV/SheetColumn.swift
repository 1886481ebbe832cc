import TransitKit
import UnicodeText

/// One column of a spreadsheet, and what becomes of its cells.
struct SheetColumn {
  /// As the header has it. A column without a title is called by its number.
  let title: String
  /// Its key in the metadata, after `import.`.
  let key: String
  let isEmpty: Bool
  /// Nil leaves it in the metadata.
  private(set) var role: ColumnRole?
  /// Whether the user has said what it is for.
  private(set) var isChosen = false
  /// What it gives to a task's identity.
  private(set) var identifying: CSVColumn?
  /// Whether the first release read the sheet and had this column in the metadata, where scripts may still look for it.
  private(set) var wasInMetadata = false

  /// Gives each column of a table its role.
  static func all(of table: CSVTable, choices: [ColumnChoice]) -> [SheetColumn] {
    var filled: Set<Int> = []
    for row in table.rows { filled.formUnion(row.cells.indices.filter { !row.cells[$0].isBlank }) }
    var columns = table.header.cells.enumerated().map { index, cell in
      let title = cell.isBlank ? "column \(index + 1)" : String(cell.trimmed.unicodeScalars.prefix(1000))
      return SheetColumn(title: title, key: title.lowercased(), isEmpty: !filled.contains(index))
    }
    let chosen = columns.map { column in choices.last { $0.names(column.title) } }
    let roles = likeliest(roles(of: columns, chosen: chosen), takesSeveral: \.takesSeveralColumns)
    let firstRoles = likeliest(columns.map { CSVColumn.firstMeaning(ofHeader: $0.title) }, takesSeveral: \.holdsSet)
    // A task must keep the identity that the first release gave it, unless the user names another id.
    let wasReadable = firstRoles.contains(.name)
    let keepsFirstIdentity = wasReadable && !chosen.contains { $0?.role == .own(.displayId) }
    let identifying = keepsFirstIdentity ? firstRoles : identifyingColumns(of: columns, roles: roles, chosen: chosen)

    for index in columns.indices {
      columns[index].role = roles[index]
      columns[index].isChosen = chosen[index] != nil
      columns[index].identifying = identifying[index]
      let wasRead = roles[index] == firstRoles[index].map(ColumnRole.own) || columns[index].key == "comment"
      columns[index].wasInMetadata = wasReadable && chosen[index] == nil && !wasRead
    }
    return columns
  }

  /// The zone that the title names, as in "Created At (UTC)" and "Due [GMT+2]".
  var zone: Zone? {
    guard let bracket = title.lastIndex(where: "([".contains) else { return nil }
    let name = title[bracket...].filter { !"()[]".contains($0) }
    guard let epoch = try? WrittenDate(typed: "1970-01-01 00:00 \(name)"), epoch.namesZone else { return nil }
    let offset = -Int(epoch.moment(in: .utc).seconds)
    return Zone { _ in offset }
  }

  /// The user's choice comes first, then a column that has anything in it, and then the more specific title.
  private static func roles(of columns: [SheetColumn], chosen: [ColumnChoice?]) -> [(ColumnRole, rank: Int)?] {
    let emptinessPenalty = 1 << 20
    return zip(columns, chosen).map { column, choice in
      if let choice { return choice.role.map { ($0, -1) } }
      return ColumnRole.meaning(ofTitle: column.title).map {
        ($0.role, $0.rank + (column.isEmpty ? emptinessPenalty : 0))
      }
    }
  }

  private static func identifyingColumns(of columns: [SheetColumn], roles: [ColumnRole?], chosen: [ColumnChoice?])
    -> [CSVColumn?]
  {
    let meanings = columns.indices.map { index -> (CSVColumn, rank: Int)? in
      guard case .own(let column) = roles[index] else { return nil }
      return (column, chosen[index] == nil ? ColumnRole.meaning(ofTitle: columns[index].title)?.rank ?? 0 : -1)
    }
    return likeliest(meanings) { _ in false }
  }

  /// Of several columns that mean the same, only the first of the lowest rank keeps its meaning.
  private static func likeliest<Meaning: Hashable>(_ meanings: [(Meaning, rank: Int)?], takesSeveral: (Meaning) -> Bool)
    -> [Meaning?]
  {
    var best: [Meaning: (index: Int, rank: Int)] = [:]
    for case (let index, let (meaning, rank)?) in meanings.enumerated() where rank < best[meaning]?.rank ?? .max {
      best[meaning] = (index, rank)
    }
    return meanings.enumerated().map { index, candidate in
      guard let (meaning, _) = candidate else { return nil }
      let isRepeat = takesSeveral(meaning)
      return isRepeat || best[meaning]?.index == index ? meaning : nil
    }
  }
}
