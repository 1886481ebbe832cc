import JSONText
import TransitKit
import UnicodeText

/// Tasks as a spreadsheet.
enum CSVExport {
  static func text(of tasks: [TransitTask]) -> String {
    let header = CSVColumn.all.map(\.title)
    let rows = tasks.map { task in CSVColumn.all.map { cell($0, of: task) ?? "" } }
    return ([header] + rows).map(CSVTable.line).joined()
  }

  private static func cell(_ column: CSVColumn, of task: TransitTask) -> String? {
    switch column {
    case .displayId: task.number.map(String.init)
    case .name: task.name
    case .status: task.status?.rawValue
    case .description: task.description
    case .taskId: task.id.description
    case .creationDate: task.creationDate?.wholeSeconds
    case .lastStatusChangeDate: task.lastStatusChangeDate?.wholeSeconds
    case .completionDate: task.completionDate?.wholeSeconds
    case .modificationDate: task.modificationDate?.wholeSeconds
    case .approvalDate: task.isApproved ? task.approvalDate?.wholeSeconds : nil
    case .field(let field) where field.holdsLinks: cell(of: .set(task.links(in: field).map(\.spelling)))
    case .field(let field): task.fields[field.key].map(cell)
    }
  }

  /// A map is written as JSON, and so is a set whose items could not be told apart otherwise.
  private static func cell(of value: FieldValue) -> String {
    if let entries = value.entries { return JSON(entries).text }
    if let items = value.items, !items.allSatisfy(isPlainItem) { return JSON(items).text }
    return value.summary
  }

  private static func isPlainItem(_ item: String) -> Bool { item.allBytes { !",;[".utf8.contains($0) } }
}
