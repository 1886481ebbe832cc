import TransitKit
import UnicodeText

/// A CSV file with a header row.
struct Spreadsheet {
  let columns: [SheetColumn]
  /// Whether the sheet is an export of Transit's own.
  let isOwnExport: Bool
  let dates: SpreadsheetDates
  /// For each column, the zone of a date that names none.
  let zones: [Zone]

  /// Jira's usual export stops at this many issues, and does not say so.
  private static let mostJiraRows = 1000

  static func translate(_ source: ImportSource, choices: [ColumnChoice], zone: Zone) throws(TransitError) -> Translation
  {
    let table = try CSVTable(source, choices: choices)
    let isTodoist = Todoist.hasHeader(table.header.cells)
    let sheet = Spreadsheet(table, choices: (isTodoist ? Todoist.columnChoices : []) + choices, zone: zone)
    try sheet.check(choices, at: source.place(line: table.header.line))

    var translation = Translation(of: source)
    translation.columns = sheet.summary
    if isTodoist {
      try Todoist(sheet: sheet, rows: table.rows, source: source).add(to: &translation)
      return translation
    }
    for row in table.rows {
      try translation.add(SheetRow(row.cells, of: sheet, at: source.place(line: row.line)).record)
    }
    if !sheet.isOwnExport { translation.linkScheme = LinkScheme(ofSheetWith: choices) }
    translation.warnings += sheet.warnings(about: table.rows)
    return translation
  }

  private init(_ table: CSVTable, choices: [ColumnChoice], zone: Zone) {
    columns = SheetColumn.all(of: table, choices: choices)
    let roles = columns.map(\.role)
    isOwnExport = roles.contains(.own(.taskId)) && roles.contains(.own(.lastStatusChangeDate))
    zones = columns.map { $0.zone ?? zone }
    var dateCells: [String] = []
    for row in table.rows {
      for (role, cell) in zip(roles, row.cells) where role?.holdsDate == true { dateCells.append(cell) }
    }
    dates = SpreadsheetDates(settledBy: dateCells)
  }

  private func check(_ choices: [ColumnChoice], at place: String) throws(TransitError) {
    var seen: Set<String> = []
    let titles = columns.map(\.title).filter { seen.insert($0).inserted }
    let mostListed = 60
    let rest = titles.count > mostListed ? ["\(titles.count - mostListed) more"] : []
    let found = "The header has \((titles.prefix(mostListed).map(\.quoted) + rest).listed())."
    if let stray = choices.first(where: { !titles.contains(where: $0.names) }) {
      throw .refusal(
        at: place, "--column names \(stray.title.quoted), and there is no such column. \(found)",
        fix: "Give a title as it is there.")
    }
    let hasRows = columns.contains { !$0.isEmpty }
    if let name = columns.first(where: { $0.role == .name }), name.isEmpty, hasRows {
      throw .refusal(
        at: place, "There is no name below \(name.title.quoted). \(found)",
        fix: #"Say which column has the names, with --column "TITLE=name"."#)
    }
    guard columns.contains(where: { $0.role == .name }) else {
      let example = (columns.first { $0.role == nil && !$0.isEmpty && !$0.isChosen }?.title ?? "Headline") + "=name"
      throw .refusal(
        at: place, "No column is known to hold the tasks' names. \(found)",
        fix: "Say which does, as in --column \(example.quoted). If that row is a task, add a header row above it.")
    }
  }

  /// What became of each title that has anything below it.
  private var summary: [Import.Column] {
    var seen: Set<Import.Column> = []
    let filled = columns.filter { !$0.isEmpty }.map { Import.Column(source: $0.title, field: $0.role?.word) }
    return filled.filter { seen.insert($0).inserted }
  }

  private func warnings(about rows: [CSVTable.Row]) -> [String] {
    var warnings: [String] = []
    let isJira = columns.contains { $0.role == .resolution || $0.role == .statusCategory }
    if isJira, rows.count == Self.mostJiraRows {
      warnings.append(
        "The file has exactly 1,000 rows, where Jira cuts some exports short. Export the rest, and import that too.")
    }
    if !columns.contains(where: { $0.role == .own(.status) && !$0.isEmpty }),
      let title = titleOfLikelyStatuses(in: rows)
    {
      let choice = title + "=status"
      warnings.append(
        "No column was taken for the status, and \(title.quoted) looks like one. To use it, import with --column \(choice.quoted)."
      )
    }
    return warnings
  }

  /// The first column without a role in which most of the first cells are statuses.
  private func titleOfLikelyStatuses(in rows: [CSVTable.Row]) -> String? {
    for (index, column) in columns.enumerated().prefix(200) where column.role == nil && !column.isChosen {
      let cells = rows.prefix(50).compactMap { $0.cells.dropFirst(index).first }.filter { !$0.isBlank }
      let statusCount = cells.count { $0.utf8.count < 100 && Vocabulary.status(for: $0) != nil }
      if statusCount * 2 > cells.count { return column.title }
    }
    return nil
  }
}
