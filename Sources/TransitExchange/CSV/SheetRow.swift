import JSONText
import TransitKit
import UnicodeText

/// Reads one row of a spreadsheet into a record.
struct SheetRow {
  private(set) var record: SourceRecord
  private let sheet: Spreadsheet
  private var identity = RowIdentity()
  private var isTicked = false
  private var isCancelled = false
  private var category: Status?

  private static let longestKey = 200
  private static let ticks = [String: Bool](plainWordsOf: [
    true: ["true", "yes", "x", "1", "sí", "sim", "oui", "ja"], false: ["false", "no", "0", "não", "non", "nein"],
  ])

  init(_ cells: [String], of sheet: Spreadsheet, at place: String) throws(TransitError) {
    self.sheet = sheet
    record = SourceRecord(place: place)
    for (index, cell) in cells.enumerated() where !cell.isBlank { try read(cell, inColumn: index) }
    if record.name.isEmpty {
      // A tool can export a task that has no name. In a sheet that a person has typed, it is a slip.
      guard identity.hasID || record.created != nil else {
        throw .refusal(at: place, "This row has no name.", fix: "Give it one, or delete the row.")
      }
      record.noteUnmapped("name", "")
    }
    settleStatus()
    identity.apply(to: &record)
  }

  /// A finished task can stay in its section, and Jira tells apart the ways of finishing in a column of its own.
  private mutating func settleStatus() {
    let stated = Vocabulary.status(for: record.status)
    if stated == nil { record.statusMeaning = category }
    if isTicked || record.closed != nil, stated?.isTerminal != true { record.statusMeaning = .done }
    if isCancelled { record.statusMeaning = .abandoned }
  }

  private mutating func read(_ cell: String, inColumn index: Int) throws(TransitError) {
    let column = sheet.columns[index]
    let text = cell.trimmed
    if let part = column.identifying { identity.read(text, as: part, dates: sheet.dates) }
    if staysInMetadata(column) { record.keep(column.key, text) }
    switch column.role {
    case .own(let own): try read(cell, as: own, inColumn: index)
    case .comment: readComments(text, of: column)
    case .statusCategory: category = Vocabulary.status(for: text)
    case .resolution: if Vocabulary.status(for: text) == .abandoned { isCancelled = true }
    case .cancellationDate:
      guard let date = try? sheet.dates.date(text) else { return }
      isCancelled = true
      record.closed = date.moment(in: sheet.zones[index])
    case .archived: record.isArchived = Self.ticks[text.plainWord] ?? ((try? sheet.dates.date(text)) != nil)
    // Links are read from the metadata.
    case .blocks, .relations, nil: break
    }
  }

  private func staysInMetadata(_ column: SheetColumn) -> Bool {
    switch column.role {
    case .own(.displayId), .own(.taskId): column.identifying == nil
    case .own(let own): column.wasInMetadata || (own.isNewer && !sheet.isOwnExport)
    case .comment: column.wasInMetadata
    case .blocks, .relations, .statusCategory, .resolution, .cancellationDate, .archived, nil: true
    }
  }

  private mutating func read(_ cell: String, as own: CSVColumn, inColumn index: Int) throws(TransitError) {
    let column = sheet.columns[index]
    let zone = sheet.zones[index]
    let text = cell.trimmed
    // "Completed" is as often a tick as a date.
    if own == .completionDate, let isDone = Self.ticks[text.plainWord] {
      isTicked = isDone
      return
    }
    let date = own.holdsDate ? try date(text, in: column) : nil
    switch own {
    case .name: record.name = text
    case .description: record.description = cell
    case .status: record.status = text
    case .creationDate: record.created = date?.moment(in: zone)
    case .lastStatusChangeDate: record.statusChanged = date?.moment(in: zone)
    case .completionDate: record.closed = date?.moment(in: zone)
    case .modificationDate: record.updated = date?.moment(in: zone)
    case .approvalDate: if sheet.isOwnExport { record.approved = record.readTime(column.key, text, in: zone) }
    case .taskId, .displayId: break
    case .field(let field) where own.isNewer && !sheet.isOwnExport: readForeign(text, as: field, in: column)
    case .field(let field) where field.kind == .day:
      // Linear writes a day as its midnight in UTC, which is the day before in America.
      record.setDay(date.map { $0.isStartOfDay ? WrittenDate(day: $0.day) : $0 }, of: field.key, in: zone)
    case .field(let field): read(text, as: field, in: column)
    }
  }

  private mutating func readForeign(_ text: String, as field: Field, in column: SheetColumn) {
    if field == TaskField.priority.field {
      record.readPriority(text)
    } else if field == TaskField.assignee.field {
      // One name may have a comma in it, as in "Doe, Jane".
      let holdsSeveral = column.key.hasSuffix("s") || text.hasPrefix("[")
      record.readAssignees(holdsSeveral ? Self.items(in: text) : [text])
    } else if !field.holdsLinks, !field.isCollection {
      record.setText(text, of: field)
    }
  }

  private mutating func read(_ text: String, as field: Field, in column: SheetColumn) {
    switch field.kind {
    case .choice, .text, .link, .day:
      record.texts[field.key] = text
    case .project:
      record.project = text
    case .set, .links:
      record.items[field.key, default: []] += Self.items(in: text)
    case .map:
      guard let pairs = JSON(cell: text)?.pairs, !pairs.contains(where: \.key.isBlank) else {
        return record.keep(column.key, text)
      }
      for (key, value) in pairs { record.metadata[String(key.prefix(Self.longestKey))] = value.plainText }
    }
  }

  private static func items(in text: String) -> [String] {
    JSON(cell: text)?.items?.compactMap(\.plainText) ?? text.split { $0 == "," || $0 == ";" }.map(String.init)
  }

  /// Words such as "TBD" are kept and reported. A date that cannot be read is refused, since the sheet can be mended.
  private mutating func date(_ text: String, in column: SheetColumn) throws(TransitError) -> WrittenDate? {
    do {
      return try sheet.dates.date(text)
    } catch {
      // A sheet that could always be imported must stay so.
      if column.wasInMetadata {
        record.noteUnmapped(column.key, text)
      } else if text.contains(where: \.isNumber) {
        throw .refusal(at: record.place, "Under \(column.key.quoted), \(error.cause)", fix: error.fix)
      } else {
        record.keepUnmapped(column.key, text)
      }
      return nil
    }
  }

  /// Jira writes `date;author;text`, and Plane a JSON list.
  private mutating func readComments(_ text: String, of column: SheetColumn) {
    var found = SourceRecord(place: record.place)
    let parts = text.split(separator: ";", maxSplits: 2, omittingEmptySubsequences: false).map(String.init)
    if column.key != "comment", let comments = JSON(cell: text)?.items {
      for comment in comments {
        let date = record.readTime(column.key, comment.text("created_at"), in: .utc)
        found.addComment(comment.text("comment") ?? comment.plainText, by: comment.text("created_by"), at: date)
      }
    } else if parts.count == 3, let date = try? sheet.dates.date(parts[0]) {
      found.addComment(parts[2], by: parts[1], at: date.moment(in: .utc))
    } else {
      found.addComment(text, by: nil, at: nil)
    }
    if column.wasInMetadata { record.commentsOfNewTask += found.comments } else { record.comments += found.comments }
  }
}

extension JSON {
  init?(cell text: String) {
    guard let value = try? JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value() else { return nil }
    self = value
  }
}
