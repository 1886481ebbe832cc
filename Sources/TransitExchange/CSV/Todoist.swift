import TransitKit
import UnicodeText

/// Todoist's export of one project. A row is a task, a section, or a comment on the task above it.
struct Todoist {
  private let sheet: Spreadsheet
  private let rows: [CSVTable.Row]
  private let source: ImportSource
  private var dates = SpreadsheetDates(settledBy: [])

  init(sheet: Spreadsheet, rows: [CSVTable.Row], source: ImportSource) {
    self.sheet = sheet
    self.rows = rows
    self.source = source
    dates = SpreadsheetDates(
      settledBy: rows.flatMap { [cell("date", of: $0), cell("deadline", of: $0)] }.compactMap(\.self))
  }

  static func hasHeader(_ titles: [String]) -> Bool {
    Set(titles.map(\.bareWord)).isSuperset(of: ["type", "content", "indent"])
  }

  static let columnChoices = [
    ColumnChoice(title: "CONTENT", role: .name), ColumnChoice(title: "TYPE", role: nil),
    ColumnChoice(title: "RESPONSIBLE", role: nil), ColumnChoice(title: "PRIORITY", role: nil),
    ColumnChoice(title: "DEADLINE", role: nil),
  ]
  /// The columns that are read here, with what they become.
  private static let ownColumns = [
    "type": "kind of row", "responsible": "assignee", "priority": "priority", "indent": "parent", "date": "due",
    "deadline": "due",
  ]
  /// A task has 4 until it is given a priority.
  private static let priorities: [Int: Priority?] = [1: .urgent, 2: .high, 3: .medium, 4: nil]

  func add(to translation: inout Translation) throws(TransitError) {
    var section: String?
    var task: SourceRecord?
    var ancestors: [(indent: Int, line: Int)] = []
    for row in rows {
      let place = source.place(line: row.line)
      switch cell("type", of: row)?.lowercased() ?? (cell("content", of: row) == nil ? "empty" : "task") {
      case "section":
        section = cell("content", of: row)
      case "note" where task != nil:
        task?.addComment(cell("content", of: row), by: cell("author", of: row).map(Self.person), at: nil)
      case "task", "completed":
        if let task { try translation.add(task) }
        let indent = number("indent", of: row) ?? 1
        while let last = ancestors.last, last.indent >= indent { ancestors.removeLast() }
        task = try record(of: row, in: section, below: ancestors.last?.line, at: place)
        ancestors.append((indent, row.line))
      case let kind:
        translation.passedOver["\(kind.prefix(40)) row", default: 0] += 1
      }
    }
    if let task { try translation.add(task) }
    translation.columns = translation.columns.map { column in
      Import.Column(source: column.source, field: column.field ?? Self.ownColumns[column.source.lowercased()])
    }
    translation.linkScheme = LinkScheme(reach: .input) {
      ForeignLinks(ids: $0.kept("row"), parents: $0.kept("parentRow"))
    }
  }

  private func record(of row: CSVTable.Row, in section: String?, below parent: Int?, at place: String)
    throws(TransitError)
    -> SourceRecord
  {
    var record = try SheetRow(row.cells, of: sheet, at: place).record
    for key in ["type", "indent"] { record.metadata["import." + key] = nil }
    let words = record.name.split(separator: " ")
    let labels = words.filter { $0.hasPrefix("@") && $0.count > 1 }
    if labels.count < words.count {
      record.name = words.filter { !$0.hasPrefix("@") || $0.count == 1 }.joined(separator: " ")
    }
    record.tags += labels.map { String($0.dropFirst()) }

    record.keep("section", section)
    record.keep("row", String(row.line))
    record.keep("parentRow", parent.map(String.init))
    if record.status.isEmpty {
      // A section is a column of a board or a topic, and an export holds only open tasks.
      let isCompleted = cell("type", of: row)?.lowercased() == "completed"
      record.status = isCompleted ? "completed" : section ?? ""
      record.statusMeaning = Vocabulary.status(for: record.status) ?? .idea
    }
    if let priority = number("priority", of: row).flatMap({ Self.priorities[$0] }) {
      record.setPriority(priority)
    } else {
      record.readPriority(cell("priority", of: row))
    }
    if number("indent", of: row) == nil, let text = cell("indent", of: row) { record.keepUnmapped("indent", text) }
    record.readAssignees(cell("responsible", of: row).map { [Self.person($0)] } ?? [])
    if let text = cell("deadline", of: row) ?? cell("date", of: row) {
      // It is as the user typed it, such as "every friday".
      let date = try? dates.date(text)
      if let date { record.days[TaskField.due.key] = date.day } else { record.noteUnmapped("date", text) }
    }
    // Each project is a file of its own, and several of them can have a task of one name.
    record.identify(byText: [record.name, projectName])
    return record
  }

  private func cell(_ key: String, of row: CSVTable.Row) -> String? {
    let text = zip(sheet.columns, row.cells).first { $0.0.key == key }?.1.trimmed
    return text?.isEmpty == false ? text : nil
  }

  /// A spreadsheet may have saved 2 as 2.0.
  private func number(_ key: String, of row: CSVTable.Row) -> Int? {
    cell(key, of: row).flatMap { Double($0) }.flatMap { Int(exactly: $0) }
  }

  /// The file's name, without the number that a backup or a second download adds.
  private var projectName: String { (source.path?.stem ?? "").replacing(/\s*[(\[]\d+[)\]]$/, with: "") }

  /// A name without the id that follows it in brackets.
  private static func person(_ text: String) -> String { text.prefix { $0 != "(" }.trimmed }
}
