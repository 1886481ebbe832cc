import JSONText
import TransitKit

/// JSON Schemas. Agents read the whole tool list in every conversation, so a shape is spelled out in full only once.
extension JSON {
  static func type(_ name: String, nullable: Bool = false) -> JSON {
    ["type": nullable ? [.string(name), "null"] : .string(name)]
  }

  static func choice<Choice: CaseIterable & RawRepresentable<String>>(of _: Choice.Type) -> JSON {
    ["type": "string", "enum": JSON(Choice.allCases.map(\.rawValue))]
  }

  static func objectSchema(_ properties: JSON, required: [String] = []) -> JSON {
    JSON.type("object").adding(["properties": properties]).adding(required.isEmpty ? [:] : ["required": JSON(required)])
  }

  static func arraySchema(of item: JSON) -> JSON { ["type": "array", "items": item] }

  func described(_ text: String) -> JSON { adding(["description": .string(text)]) }

  private static let maybeText = type("string", nullable: true)

  private static let identity: JSON = [
    "taskId": .type("string"), "displayId": .type("integer", nullable: true), "status": maybeText,
  ]

  static let briefTaskSchema = objectSchema(identity, required: ["taskId"])

  static let taskSchema = objectSchema(
    identity.adding([
      "name": .type("string"), "type": maybeText, "projectId": maybeText, "projectName": maybeText,
      "tags": .type("array", nullable: true), "due": maybeText, "metadata": .type("object", nullable: true),
      "description": maybeText, "checklist": .type("array"), "comments": .type("array"), "commits": .type("array"),
      "problems": .type("array"),
    ]), required: ["taskId", "name"])

  static let checklistSchema = arraySchema(of: objectSchema(["text": .type("string"), "checked": .type("boolean")]))

  static let commentSchema = objectSchema([
    "author": maybeText, "date": maybeText, "agent": .type("boolean"), "text": .type("string"),
  ])

  static let projectSchema = objectSchema(
    ["projectId": .type("string"), "name": .type("string"), "activeTaskCount": .type("integer")],
    required: ["projectId"])
}
