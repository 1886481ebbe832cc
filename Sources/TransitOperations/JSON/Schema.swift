import JSONText
import TransitKit

/// JSON Schemas. Agents read the whole tool list in every conversation, so a shape is spelled out in full only once.
///
/// An input has one type, because some models refuse a list of types. Null and the other spellings work all the same.
enum Schema {
  enum ValueType: String {
    case string, integer, boolean, array, object
  }

  static func of(_ type: ValueType, nullable: Bool = false) -> JSON {
    ["type": nullable ? JSON([type.rawValue, "null"]) : .string(type.rawValue)]
  }

  static func choice(among names: [String]) -> JSON { ["type": "string", "enum": JSON(names)] }

  static func object(_ properties: JSON, required: [String] = []) -> JSON {
    let schema: JSON = ["type": "object", "properties": properties]
    return required.isEmpty ? schema : schema.adding(["required": JSON(required)])
  }

  /// An object that has an array under one key.
  static func wrapping(_ key: String) -> JSON { object(.object([(key, of(.array))]), required: [key]) }

  static func array(of item: JSON) -> JSON { ["type": "array", "items": item] }

  // MARK: What intents answer

  static let briefTask = object(identity, required: ["taskId"])

  static let task: JSON = {
    let notes: JSON = [
      "description": optionalText, "checklist": of(.array), "comments": of(.array), "commits": of(.array),
      "problems": of(.array), "blocked": of(.boolean), "approved": of(.boolean),
    ]
    let fields = JSON.object(Field.all.flatMap(Self.properties))
    let properties = identity.adding(["name": of(.string)]).adding(fields).adding(notes)
    return object(properties, required: ["taskId", "name"])
  }()

  static let checklist = array(of: object(["text": of(.string), "checked": of(.boolean)]))

  static let comment = object([
    "author": optionalText, "date": optionalText, "agent": of(.boolean), "text": of(.string),
  ])

  static let project = object(
    ["projectId": of(.string), "name": of(.string), "activeTaskCount": of(.integer)], required: ["projectId"])

  private static let optionalText = of(.string, nullable: true)

  private static let identity: JSON = [
    "taskId": of(.string), "displayId": of(.integer, nullable: true), "status": optionalText,
  ]

  private static func properties(of field: Field) -> [(key: String, value: JSON)] {
    switch field.kind {
    case .choice, .text, .day: [(field.key.rawValue, optionalText)]
    case .project: [(field.idKey, optionalText), (field.nameKey, optionalText)]
    case .set, .links: [(field.key.rawValue, of(.array, nullable: true))]
    case .map, .link: [(field.key.rawValue, of(.object, nullable: true))]
    }
  }
}

extension JSON {
  /// A schema with a word on what the value is for.
  func described(_ text: String) -> JSON { adding(["description": .string(text)]) }
}
