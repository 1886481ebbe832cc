import TransitKit
import UnicodeText

/// Takes apart the text of a list item, in which programs keep dates, priorities and ids beside the name.
enum ItemText {
  /// What Obsidian Tasks puts before a value, by the name that Dataview has for the same.
  private static let signs: [Unicode.Scalar: String] = [
    "📅": "due", "📆": "due", "🗓": "due", "➕": "created", "✅": "completion", "❌": "cancelled", "⏳": "scheduled",
    "⌛": "scheduled", "🛫": "start", "🔁": "repeat", "🏁": "onCompletion", "🆔": "id", "⛔": "dependsOn",
  ]
  private static let priorities: [Unicode.Scalar: String] = [
    "🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest",
  ]
  /// A longer text is taken as it is, since searching it for patterns could take long.
  private static let longestExamined = 2000

  static func read(_ text: String, into record: inout SourceRecord, zone: Zone) {
    var rest = text
    if text.utf8.count <= longestExamined {
      var values =
        takeBlockID(from: &rest) + takeKanbanValues(from: &rest) + takeDataviewValues(from: &rest)
        + takeTasksValues(from: &rest)
      if let (id, markers, dependencies) = takeSpecKitParts(from: &rest) {
        values += [("id", id), ("dependsOn", dependencies)]
        record.tags += markers
      }
      for (key, value) in values { read(value, as: key, into: &record, zone: zone) }
    }
    let (name, tags) = separatingTags(from: rest.trimmed)
    record.name = name.hasPrefix("#") ? name.replacing(/^#{1,6} +/, with: "") : name
    // A tag before the end is also a word of the name.
    let inside =
      name.utf8.count <= longestExamined && name.contains("#") ? name.matches(of: /(?:^|\s)#(\p{L}[\w\/-]*)/) : []
    record.tags += inside.map { String($0.1) } + tags
  }

  /// Takes the `#tags` off the end of an item's text.
  static func separatingTags(from text: String) -> (name: String, tags: [String]) {
    var name = text[...]
    var tags: [String] = []
    while let space = name.utf8.lastIndex(of: InputByte.space) {
      let word = name[space...].dropFirst()
      let tag = word.dropFirst()
      guard word.first == "#", tag.first?.isLetter == true else { break }
      tags.append(String(tag))
      name = name[..<space]
    }
    return (name.trimmed, tags.reversed())
  }

  private static func read(_ value: String, as key: String, into record: inout SourceRecord, zone: Zone) {
    switch key {
    case "due": record.readDue(value, in: zone)
    case "created": record.created = record.readTime(key, value, in: zone)
    case "completion", "cancelled": record.closed = record.readTime(key, value, in: zone)
    case "dependsOn": record.keep("dependencies", value)
    case "priority":
      record.keep(key, value)
      record.readPriority(value)
    default: record.keep(key, value)
    }
  }

  private typealias Values = [(key: String, value: String)]

  /// Obsidian ends an item that is linked to with the likes of `^a1b2c3`.
  private static func takeBlockID(from text: inout String) -> Values {
    guard text.contains(" ^"), let match = text.firstMatch(of: /\ \^([a-z0-9]{6})$/) else { return [] }
    text.removeSubrange(match.range)
    return [("blockId", String(match.1))]
  }

  /// Obsidian Kanban writes `@{2027-01-15}` or `@[[2027-01-15]]`, and `@@{09:30}`.
  private static func takeKanbanValues(from text: inout String) -> Values {
    guard text.contains("@{") || text.contains("@[[") else { return [] }
    var values: Values = []
    text.replace(/\ ?(@@?)(?:\{([^{}]+)\}|\[\[([^\[\]]+)\]\])/) { match in
      values.append((match.1 == "@" ? "due" : "dueTime", String(match.2 ?? match.3 ?? "")))
      return ""
    }
    return values
  }

  /// Dataview writes `[due:: 2027-01-15]`.
  private static func takeDataviewValues(from text: inout String) -> Values {
    guard text.contains("::") else { return [] }
    var values: Values = []
    text.replace(/\ ?\[(\w{1,40})::([^\[\]]+)\]/) { match in
      values.append((String(match.1), match.2.trimmed))
      return ""
    }
    return values
  }

  /// Obsidian Tasks ends an item with its signs. One that is not followed by its kind of value is part of the name.
  private static func takeTasksValues(from text: inout String) -> Values {
    var values: Values = []
    var tags: [String] = []
    var rest = text
    while true {
      let (untagged, lastTags) = separatingTags(from: rest)
      let start = untagged.lastIndex { $0.unicodeScalars.first.map { signs[$0] ?? priorities[$0] != nil } ?? false }
      guard let start, start != untagged.startIndex, let sign = untagged[start].unicodeScalars.first else { break }
      let value = untagged[start...].dropFirst().trimmed
      let key = signs[sign] ?? "priority"
      guard fits(value, key) else { break }
      values.insert((key, priorities[sign] ?? value), at: 0)
      tags.insert(contentsOf: lastTags, at: 0)
      rest = untagged[..<start].trimmed
    }
    if !values.isEmpty {
      text = ([String(rest.trimmingPrefix("#task "))] + tags.map { "#" + $0 }).joined(separator: " ")
    }
    return values
  }

  private static func fits(_ value: String, _ key: String) -> Bool {
    switch key {
    case "priority": value.isEmpty
    case "repeat": value.lowercased().hasPrefix("every")
    case "onCompletion": ["keep", "delete"].contains(value)
    case "id", "dependsOn": value.wholeMatch(of: /[\w-]+(, ?[\w-]+)*/) != nil
    default: value.wholeMatch(of: /\d{4}-\d\d-\d\d/) != nil
    }
  }

  /// spec-kit writes `T014 [P] [US1] The name (depends on T012, T013)`. `[P]` may be done beside others.
  private static func takeSpecKitParts(from text: inout String) -> (
    id: String, markers: [String], dependencies: String
  )? {
    guard text.hasPrefix("T"), let start = text.prefixMatch(of: /(T\d{3,4}[a-z]?) +((?:\[(?:P|US\d+)\] *)*)/) else {
      return nil
    }
    let markers = start.2.split { "[] ".contains($0) }.map { $0 == "P" ? "parallel" : String($0) }
    let id = String(start.1)
    text = String(text[start.range.upperBound...])
    let clause = text.firstMatch(of: /[Dd]epends on:? (T\d[^)]*)/)?.1 ?? ""
    let dependencies = clause.matches(of: /T(\d{3,4})([a-z]?)(?: ?[-–] ?T?(\d{3,4}))?/).flatMap { match -> [String] in
      guard let first = Int(match.1), let last = match.3.flatMap({ Int($0) }), (first...first + 200).contains(last)
      else {
        return ["T\(match.1)\(match.2)"]
      }
      return (first...last).map { "T" + $0.padded(to: match.1.count) }
    }
    return (id, markers, dependencies.joined(separator: ", "))
  }
}
