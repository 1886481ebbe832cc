import JSONText
import TransitKit
import UnicodeText

/// A CSV file with a header row.
struct Spreadsheet {
  /// In lower case. A column without a title is called by its number.
  private let titles: [String]
  /// For each cell, what it fills. Nil goes to the metadata.
  private let columns: [CSVColumn?]
  /// Whether the sheet is an export of Transit's own.
  private let isOwnExport: Bool
  private let dates: SpreadsheetDates
  private let zone: Zone

  /// A row as far as it has been read.
  private struct Reading {
    var record: SourceRecord
    /// The source's own id, if that is not a UUID.
    var localID: String?
    var created: WrittenDate?
    var isTicked = false
  }

  private static let longestKey = 200
  private static let ticks = ["true": true, "yes": true, "x": true, "1": true, "false": false, "no": false, "0": false]

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    let table = try CSVTable(source)
    let sheet = Spreadsheet(table, zone: zone)
    var translation = Translation(of: source)
    for row in table.rows { try translation.add(sheet.record(of: row.cells, at: source.place(line: row.line))) }
    return translation
  }

  private init(_ table: CSVTable, zone: Zone) {
    let header = table.header.cells.map(\.trimmed)
    titles = zip(1..., header).map { number, title in
      title.isEmpty ? "column \(number)" : String(title.lowercased().unicodeScalars.prefix(1000))
    }
    columns = Self.columns(of: header)
    isOwnExport = columns.contains(.taskId) && columns.contains(.lastStatusChangeDate)
    self.zone = zone

    var dateCells: [String] = []
    for row in table.rows {
      for (column, cell) in zip(columns, row.cells) where column?.holdsDate == true { dateCells.append(cell) }
    }
    dates = SpreadsheetDates(settledBy: dateCells)
  }

  /// Of several columns that mean the same, the one with the likeliest title is taken. A set takes them all.
  private static func columns(of header: [String]) -> [CSVColumn?] {
    let meanings = header.map(CSVColumn.meaning(ofHeader:))
    var likeliest: [CSVColumn: (index: Int, rank: Int)] = [:]
    for case (let index, let meaning?) in meanings.enumerated() {
      if meaning.rank < likeliest[meaning.column]?.rank ?? .max { likeliest[meaning.column] = (index, meaning.rank) }
    }
    return meanings.enumerated().map { index, meaning in
      guard let column = meaning?.column else { return nil }
      return column.holdsSet || likeliest[column]?.index == index ? column : nil
    }
  }

  private func record(of cells: [String], at place: String) throws(TransitError) -> SourceRecord {
    var reading = Reading(record: SourceRecord(place: place))
    for (index, cell) in cells.enumerated() where !cell.isBlank { try read(cell, inColumn: index, into: &reading) }
    var record = reading.record
    guard !record.name.isEmpty else {
      throw .refusal(at: place, "This row has no name.", fix: "Give it one, or delete the row.")
    }

    // A finished task can stay in its section, and Jira tells apart the ways of finishing in a column of its own.
    if reading.isTicked || record.closed != nil, Vocabulary.status(for: record.status)?.isTerminal != true {
      record.statusMeaning = .done
    }
    if record.metadata["import.resolution"].flatMap(Vocabulary.status) == .abandoned {
      record.statusMeaning = .abandoned
    }
    Self.identify(&record, localID: reading.localID, created: reading.created)
    return record
  }

  private func read(_ cell: String, inColumn index: Int, into reading: inout Reading) throws(TransitError) {
    let text = cell.trimmed
    let title = titles[index]
    // "Completed" is as often a tick as a date.
    if columns[index] == .completionDate, let isDone = Self.ticks[text.lowercased()] {
      reading.isTicked = isDone
      return
    }
    let date = columns[index]?.holdsDate == true ? try date(text, titled: title, of: &reading.record) : nil
    if columns[index]?.isNewer == true, !isOwnExport {
      return readForeign(text, inColumn: index, into: &reading.record)
    }
    switch columns[index] {
    case .approvalDate: reading.record.approved = reading.record.readTime(title, text, in: zone)
    case .name: reading.record.name = text
    case .description: reading.record.description = cell
    case .status: reading.record.status = text
    case .creationDate:
      reading.created = date
      reading.record.created = date?.moment(in: zone)
    case .lastStatusChangeDate: reading.record.statusChanged = date?.moment(in: zone)
    case .completionDate: reading.record.closed = date?.moment(in: zone)
    case .modificationDate: reading.record.updated = date?.moment(in: zone)
    case .taskId, .displayId:
      let uuid = UniqueID(text)
      if uuid == nil { reading.localID = String(text.prefix(Self.longestKey)) }
      if reading.record.uuid == nil { reading.record.uuid = uuid }
    case .field(let field): read(text, date: date, as: field, titled: title, into: &reading.record)
    case nil: if title == "comment" { addComment(text, to: &reading.record) } else { reading.record.keep(title, text) }
    }
  }

  /// The text stays in the metadata, and fills its field too if it can. Another tracker's ids name no task here.
  private func readForeign(_ text: String, inColumn index: Int, into record: inout SourceRecord) {
    record.keep(titles[index], text)
    guard case .field(let field) = columns[index], !field.holdsLinks, !field.isCollection else { return }
    if (try? field.value(stated: text)) != nil, !field.isCleared(by: text) { record.texts[field.key] = text }
  }

  private func read(
    _ text: String, date: WrittenDate?, as field: Field, titled title: String, into record: inout SourceRecord
  ) {
    switch field.kind {
    case .choice, .text, .link:
      record.texts[field.key] = text
    case .project:
      record.project = text
    case .day:
      record.setDay(date, of: field.key, in: zone)
    case .set, .links:
      let listed = Self.json(text)?.items?.compactMap(\.plainText)
      record.items[field.key, default: []] += listed ?? text.split { $0 == "," || $0 == ";" }.map(String.init)
    case .map:
      guard let pairs = Self.json(text)?.pairs, !pairs.contains(where: \.key.isBlank) else {
        return record.keep(title, text)
      }
      for (key, value) in pairs { record.metadata[String(key.prefix(Self.longestKey))] = value.plainText }
    }
  }

  private static func identify(_ record: inout SourceRecord, localID: String?, created: WrittenDate?) {
    if let uuid = record.uuid {
      record.identity = uuid.description
      record.keep("number", localID)
    } else if let localID {
      // The time is read as UTC, so that every clone agrees. A mere day tells too little.
      let time = created?.moment(in: .utc)
      let isMereDay = time?.wallClock(in: .utc).seconds == 0
      record.identify(byLocalID: localID, and: (isMereDay ? nil : time?.wholeSeconds) ?? record.name)
    } else {
      record.identify(byText: [record.name, record.project ?? ""])
    }
  }

  /// Words such as "TBD" are kept and reported. A date that cannot be read is refused, since the sheet can be mended.
  private func date(_ text: String, titled title: String, of record: inout SourceRecord) throws(TransitError)
    -> WrittenDate?
  {
    guard text.contains(where: \.isNumber) else { return record.readDate(title, text) }
    do {
      return try dates.date(text)
    } catch {
      throw .refusal(at: record.place, "Under \(title.quoted), \(error.cause)", fix: error.fix)
    }
  }

  /// Jira writes `date;author;text`.
  private func addComment(_ text: String, to record: inout SourceRecord) {
    let parts = text.split(separator: ";", maxSplits: 2, omittingEmptySubsequences: false).map(String.init)
    guard parts.count == 3, let date = try? dates.date(parts[0]) else {
      return record.addComment(text, by: nil, at: nil)
    }
    record.addComment(parts[2], by: parts[1], at: date.moment(in: .utc))
  }

  private static func json(_ text: String) -> JSON? {
    try? JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value()
  }
}
