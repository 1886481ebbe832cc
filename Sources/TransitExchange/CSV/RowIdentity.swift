import TransitKit

/// The cells that tell a row's task from every other.
struct RowIdentity {
  private var uuid: UniqueID?
  /// The source's own id, if that is not a UUID.
  private var localID: String?
  private var name = ""
  private var project = ""
  private var created: WrittenDate?

  var hasID: Bool { uuid != nil || localID != nil }

  mutating func read(_ text: String, as column: CSVColumn, dates: SpreadsheetDates) {
    switch column {
    case .name: name = text
    case .field(TaskField.project.field): project = text
    case .creationDate: created = try? dates.date(text)
    case .taskId, .displayId:
      if let id = UniqueID(text) { uuid = uuid ?? id } else { localID = String(text.prefix(200)) }
    default: break
    }
  }

  func apply(to record: inout SourceRecord) {
    // The column that identifies need not be the one that names, and may be empty.
    let name = name.isEmpty ? record.name : name
    if let uuid {
      record.uuid = uuid
      record.identity = uuid.description
      record.keep("number", localID)
    } else if let localID {
      // The time is read as UTC, so that every clone agrees. A mere day tells too little.
      let time = created?.moment(in: .utc)
      let isMereDay = time?.wallClock(in: .utc).seconds == 0
      record.identify(byLocalID: localID, and: (isMereDay ? nil : time?.wholeSeconds) ?? name)
    } else {
      record.identify(byText: [name, project])
    }
  }
}
