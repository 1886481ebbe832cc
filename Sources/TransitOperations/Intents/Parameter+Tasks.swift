import JSONText
import TransitKit
import UnicodeText

// Parameters that name tasks. Each is read as a reference that the tracker finds.

extension Parameter<String> {
  static let task = Parameter(
    name: "task",
    schema: Schema.object(["displayId": Schema.of(.integer), "taskId": Schema.of(.string)]).described("Either key"),
    expected: JSON.formsOfReference, read: \.taskReference)

  static func task(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.of(.string), expected: JSON.formsOfReference, read: \.taskReference)
  }

  /// A task that null removes. That is read as the empty string.
  static func clearableTask(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.of(.string), expected: JSON.formsOfReference + ", or null") {
      $0.isNull ? "" : $0.taskReference
    }
  }
}

extension Parameter<[String]> {
  static func tasks(_ name: String) -> Parameter {
    Parameter(
      name: name, schema: Schema.array(of: Schema.of(.string)), expected: "an array of \(JSON.formsOfReference)"
    ) { json in
      guard let items = json.items else { return nil }
      let references = items.compactMap(\.taskReference)
      return references.count == items.count ? references : nil
    }
  }
}

extension JSON {
  fileprivate static let formsOfReference = #""T-42", 42, {"displayId": 42} or {"taskId": "<uuid>"}"#

  fileprivate var taskReference: String? {
    if let number = integer { return TaskNumber.label(number) }
    if let text = string { return text.isBlank || TaskNumber.range(text) != nil ? nil : text }
    guard pairs?.count == 1 else { return nil }
    if let number = self["displayId"]?.integer { return TaskNumber.label(number) }
    return self["taskId"]?.string.flatMap(UniqueID.init)?.description
  }
}
