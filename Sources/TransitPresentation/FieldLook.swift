import Terminal
import TransitKit

/// How a field looks where every field is shown, as in `show` and in a form. One that asks for nothing is plain text.
extension TransitTask {
  /// The task's value of a field. It is empty if there is none.
  package func line(of field: Field, dates: RelativeDates) -> Line {
    switch field.key {
    case TaskField.type.key: return typeLine
    case TaskField.tags.key: return tagsLine
    case TaskField.due.key: return due.map { Line("\($0)  ") + dueLine(dates, labelled: false) } ?? Line()
    default: return fields[field.key].map(field.line) ?? Line()
    }
  }
}

extension Field {
  /// One value of this field, on its own.
  package func line(of value: FieldValue) -> Line {
    if let project = value.project { return project.line }
    if key == TaskField.type.key, let type = TaskField.type.unwrap(value) { return type.line }
    if key == TaskField.priority.key, let priority = TaskField.priority.unwrap(value) { return priority.line }
    return Line(value.summary)
  }
}
