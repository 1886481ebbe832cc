import TransitKit

extension TransitTask {
  /// A field's value as a form shows it. Other tasks go by their labels, as a person would type them.
  package func typedValue(of field: Field) -> FieldValue? {
    guard field.holdsLinks else { return fields[field.key] }
    return .set(links(in: field).map { $0.foundID == nil ? $0.text : $0.label })
  }
}
