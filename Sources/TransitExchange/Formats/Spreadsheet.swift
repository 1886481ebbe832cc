import JSONText
import TransitKit
import UnicodeText

/// A CSV file with a header row.
struct Spreadsheet {
  /// Which comes first in a date such as 03/04/2027.
  private enum Order {
    case dayFirst, monthFirst
  }

  private let titles: [String]
  /// For each cell, the field that it fills. Nil goes to the metadata.
  private var columns: [CSVColumn?] = []
  /// Nil unless the file's own dates settle it.
  private var order: Order?
  private let zone: Zone

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    let table = try CSVTable(source)
    let sheet = Spreadsheet(table, zone: zone)
    var translation = Translation()
    for row in table.rows {
      translation.records.append(try sheet.record(of: row.cells, at: source.place(line: row.line)))
    }
    return translation
  }

  private init(_ table: CSVTable, zone: Zone) {
    (titles, self.zone) = (table.header.cells.map(\.trimmed), zone)
    let exact = Set(titles.map(\.bareWord))
    for title in titles {
      // Of two columns for one field, the one with Transit's own name is taken. Labels may fill several.
      let column = CSVColumn(header: title).flatMap {
        $0.rawValue.lowercased() == title.bareWord || !exact.contains($0.rawValue.lowercased()) ? $0 : nil
      }
      columns.append(column == .tags || !columns.contains(column) ? column : nil)
    }
    let dates = table.rows.flatMap {
      zip(columns, $0.cells).filter { $0.0?.holdsDate == true }.compactMap { Self.digits(in: $0.1) }
    }
    let (dayFirst, monthFirst) = (dates.contains { $0.first > 12 || $0.isDotted }, dates.contains { $0.second > 12 })
    order = dayFirst == monthFirst ? nil : dayFirst ? .dayFirst : .monthFirst
  }

  private func record(of cells: [String], at place: String) throws(TransitError) -> SourceRecord {
    var (record, id) = (SourceRecord(place: place), String?.none)
    for (index, cell) in cells.enumerated() where !cell.isBlank {
      let text = cell.trimmed
      // "Completed" is as often a tick as a date.
      if columns[index] == .completionDate, let isDone = Self.ticks[text.lowercased()] {
        if isDone, record.status.isEmpty { record.status = Status.done.rawValue }
        continue
      }
      let time = columns[index]?.holdsDate == true ? try date(text, in: titles[index], at: place) : nil
      switch columns[index] {
      case .name: record.name = text
      case .description: record.description = cell
      case .status: record.status = text
      case .type: record.type = text
      case .project: record.project = text
      case .tags:
        record.tags +=
          Self.json(text)?.items?.compactMap(\.plainText) ?? text.split { $0 == "," || $0 == ";" }.map(String.init)
      case .due: record.due = time?.wallClock(in: zone).day
      case .creationDate: record.created = time
      case .lastStatusChangeDate: record.statusChanged = time
      case .completionDate: record.closed = time
      case .modificationDate: record.updated = time
      case .metadata:
        guard let pairs = Self.json(text)?.pairs, !pairs.contains(where: \.key.isBlank) else { fallthrough }
        for (key, value) in pairs { record.metadata[String(key.prefix(200))] = value.plainText }
      case nil: record.keep(titles[index].isEmpty ? "column \(index + 1)" : titles[index].lowercased(), text)
      case .taskId, .displayId:
        record.uuid = record.uuid ?? UniqueID(text)
        if UniqueID(text) == nil { id = String(text.prefix(200)) }
      }
    }
    guard !record.name.isEmpty else {
      throw .refusal(at: place, "This row has no name.", fix: "Give it one, or delete the row.")
    }
    if record.status.isEmpty, record.closed != nil { record.status = Status.done.rawValue }
    if let uuid = record.uuid {
      record.identity = uuid.description
      record.keep("number", id)
    } else if let id {
      record.identify(byLocalID: id, orElse: record.name)
    } else {
      record.identify(byText: [record.name, record.project ?? ""])
    }
    return record
  }

  private func date(_ text: String, in column: String, at place: String) throws(TransitError) -> Timestamp {
    var spelled = text
    if let date = Self.digits(in: text), let order = order ?? (date.first == date.second ? .dayFirst : nil) {
      let (day, month) = order == .dayFirst ? (date.first, date.second) : (date.second, date.first)
      spelled = "\(date.year)-\(month)-\(day)\(date.rest)"
    }
    if let date = try? WrittenDate(typed: spelled) { return date.moment(in: zone) }
    do {
      return try WrittenDate(typed: text).moment(in: zone)
    } catch {
      throw .refusal(at: place, "Under \(column.quoted), \(error.cause)", fix: error.fix)
    }
  }

  /// The parts of `25/12/2026 09:30`. With dots, the day is first wherever it is written so.
  private static func digits(in text: String) -> (first: Int, second: Int, year: Int, rest: Substring, isDotted: Bool)?
  {
    let text = text.trimmed
    let date = text.prefix { $0.isNumber || "/.-".contains($0) }
    let parts = date.split { !$0.isNumber }
    guard parts.count == 3, parts[0].count <= 2, parts[2].count == 4, let first = Int(parts[0]),
      let second = Int(parts[1]), let year = Int(parts[2])
    else { return nil }
    return (first, second, year, text[date.endIndex...], date.contains("."))
  }

  private static let ticks = ["true": true, "yes": true, "x": true, "1": true, "false": false, "no": false, "0": false]

  private static func json(_ text: String) -> JSON? {
    try? JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value()
  }
}
