import JSONText
import TransitKit
import UnicodeText

/// A CSV file with a header row.
struct Spreadsheet {
  /// In lower case. A column without a title is called by its number.
  private let titles: [String]
  /// For each cell, the field that it fills. Nil goes to the metadata.
  private let columns: [CSVColumn?]
  private let dates: SpreadsheetDates
  private let zone: Zone

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    let table = try CSVTable(source)
    let sheet = Spreadsheet(table, zone: zone)
    var translation = Translation(of: source)
    for row in table.rows {
      try translation.add(sheet.record(of: row.cells, at: source.place(line: row.line)))
    }
    return translation
  }

  private init(_ table: CSVTable, zone: Zone) {
    let written = table.header.cells.map(\.trimmed)
    titles = zip(1..., written).map {
      $1.isEmpty ? "column \($0)" : String($1.lowercased().unicodeScalars.prefix(1000))
    }
    self.zone = zone
    let meanings = written.map(CSVColumn.meaning(ofHeader:))
    // Of several columns for one field, the one with the likeliest name is taken. Labels may fill several.
    var best: [CSVColumn: (index: Int, rank: Int)] = [:]
    for case (let index, let meaning?) in meanings.enumerated() where meaning.rank < best[meaning.column]?.rank ?? .max
    {
      best[meaning.column] = (index, meaning.rank)
    }
    let columns = meanings.enumerated().map { index, meaning in
      meaning.flatMap { best[$0.column]?.index == index || $0.column == .tags ? $0.column : nil }
    }
    self.columns = columns
    dates = SpreadsheetDates(
      settledBy: table.rows.flatMap { zip(columns, $0.cells).filter { $0.0?.holdsDate == true }.map(\.1) })
  }

  private func record(of cells: [String], at place: String) throws(TransitError) -> SourceRecord {
    var (record, id, isTicked) = (SourceRecord(place: place), String?.none, false)
    var created: WrittenDate?
    for (index, cell) in cells.enumerated() where !cell.isBlank {
      let text = cell.trimmed
      let title = titles[index]
      // "Completed" is as often a tick as a date.
      if columns[index] == .completionDate, let isDone = Self.ticks[text.lowercased()] {
        isTicked = isDone
        continue
      }
      let date = columns[index]?.holdsDate == true ? try date(text, titled: title, of: &record) : nil
      switch columns[index] {
      case .name: record.name = text
      case .description: record.description = cell
      case .status: record.status = text
      case .type: record.type = text
      case .project: record.project = text
      case .tags:
        record.tags +=
          Self.json(text)?.items?.compactMap(\.plainText) ?? text.split { $0 == "," || $0 == ";" }.map(String.init)
      case .due: record.setDue(date, in: zone)
      case .creationDate: (created, record.created) = (date, date?.moment(in: zone))
      case .lastStatusChangeDate: record.statusChanged = date?.moment(in: zone)
      case .completionDate: record.closed = date?.moment(in: zone)
      case .modificationDate: record.updated = date?.moment(in: zone)
      case .metadata:
        guard let pairs = Self.json(text)?.pairs, !pairs.contains(where: \.key.isBlank) else { fallthrough }
        for (key, value) in pairs { record.metadata[String(key.prefix(200))] = value.plainText }
      case nil: if title == "comment" { addComment(text, to: &record) } else { record.keep(title, text) }
      case .taskId, .displayId:
        record.uuid = record.uuid ?? UniqueID(text)
        if UniqueID(text) == nil { id = String(text.prefix(200)) }
      }
    }
    guard !record.name.isEmpty else {
      throw .refusal(at: place, "This row has no name.", fix: "Give it one, or delete the row.")
    }

    // A finished task can stay in its section, and Jira tells apart the ways of finishing in a column of its own.
    if isTicked || record.closed != nil, Vocabulary.status(for: record.status)?.isTerminal != true {
      record.statusMeaning = .done
    }
    if record.metadata["import.resolution"].flatMap(Vocabulary.status) == .abandoned {
      record.statusMeaning = .abandoned
    }
    if let uuid = record.uuid {
      record.identity = uuid.description
      record.keep("number", id)
    } else if let id {
      // Read as UTC, so that every clone agrees. A mere day tells too little.
      let time = created.map { $0.moment(in: .utc) }.flatMap { $0.seconds.isMultiple(of: 86_400) ? nil : $0 }
      record.identify(byLocalID: id, and: time?.wholeSeconds ?? record.name)
    } else {
      record.identify(byText: [record.name, record.project ?? ""])
    }
    return record
  }

  /// Words such as "TBD" are kept and reported. A date that cannot be read is refused, since the sheet can be mended.
  private func date(_ text: String, titled title: String, of record: inout SourceRecord) throws(TransitError)
    -> WrittenDate?
  {
    guard text.contains(where: \.isNumber) else { return record.date(title, text) }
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

  private static let ticks = ["true": true, "yes": true, "x": true, "1": true, "false": false, "no": false, "0": false]

  private static func json(_ text: String) -> JSON? {
    try? JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value()
  }
}
