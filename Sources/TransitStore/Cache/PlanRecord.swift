import TransitModel

/// The parts of a task's record that are read without the rest: its links, and its notices.
enum PlanRecord {
  static func write(_ links: StatedLinks, into writer: inout ValueWriter) {
    writer.add(count: Priority.allCases.firstIndex { $0 == links.priority } ?? Priority.allCases.count)
    write(links.parent, into: &writer)
    writer.add(count: links.blockers.count)
    for blocker in links.blockers { write(blocker, into: &writer) }
  }

  static func links(from reader: inout ValueReader) throws(ValueReader.Damaged) -> StatedLinks {
    var links = StatedLinks()
    let position = try reader.count()
    if position < priorities.count { links.priority = priorities[position] }
    links.parent = try reference(from: &reader)
    for _ in 0..<(try reader.count()) { links.blockers.append(try reference(from: &reader)) }
    return links
  }

  static func write(_ notices: [Problem], into writer: inout ValueWriter) {
    writer.add(count: notices.count)
    for notice in notices {
      writer.add(count: notice.line)
      writer.add(notice.field?.rawValue ?? "")
      writer.add(notice.cause)
      writer.add(notice.fix)
    }
  }

  static func notices(from reader: inout ValueReader, path: String) throws(ValueReader.Damaged) -> [Problem] {
    var notices: [Problem] = []
    for _ in 0..<(try reader.count()) {
      let line = try reader.count()
      let key = FieldKey(typed: try reader.text())
      let cause = try reader.text()
      notices.append(Problem(path: path, line: line, field: key, cause: cause, fix: try reader.text()))
    }
    return notices
  }

  private static let priorities = Priority.allCases

  private static func write(_ reference: TaskReference?, into writer: inout ValueWriter) {
    writer.add(reference != nil)
    guard let reference else { return }
    // No task has the number 0.
    writer.add(count: reference.number ?? 0)
    writer.add(reference.idStart != nil)
    if let idStart = reference.idStart { writer.add(count: Int(idStart)) }
    writer.add(reference.id != nil)
    if let id = reference.id { writer.add(id.description) }
  }

  private static func reference(from reader: inout ValueReader) throws(ValueReader.Damaged) -> TaskReference? {
    guard try reader.flag() else { return nil }
    let number = try reader.count()
    let idStart = try reader.flag() ? UInt32(truncatingIfNeeded: try reader.count()) : nil
    let id = try reader.flag() ? UniqueID(try reader.text()) : nil
    return TaskReference(number: number == 0 ? nil : number, idStart: idStart, id: id)
  }
}
