import JSONText
import TransitKit
import TransitOperations

/// One value of a field, in each of the spellings that Transit takes or gives.
struct FieldSample {
  let field: Field
  /// The value in a word.
  let word: String

  private static let mapKey = "sample"

  /// Two different values, neither of which is the field's default. The first sorts before the second.
  static func pair(of field: Field) -> (first: FieldSample, second: FieldSample) {
    let words: [String]
    switch field.kind {
    case .choice(let choices): words = choices.all.filter { $0 != choices.standard }.map(\.name)
    case .day: words = ["2031-02-03", "2032-04-05"]
    case .text, .set, .map, .project: words = ["Alpha", "Beta"]
    }
    return (FieldSample(field: field, word: words[0]), FieldSample(field: field, word: words[1]))
  }

  /// What follows the key in a file.
  var yaml: String {
    switch field.kind {
    case .choice, .text, .day: " \(word)"
    case .project: " \(word.lowercased())"
    case .set: " [\(word)]"
    case .map: "\n  \(Self.mapKey): \(word)"
    }
  }

  /// The arguments that set it, in `add` and `edit`.
  var flags: [String] { ["--\(field.flag)", field.kind == .map ? "\(Self.mapKey)=\(word)" : word] }

  /// The arguments that take it out again, where setting another value would not.
  var removingFlags: [String] { field.kind == .set ? ["--un\(field.flag)", word] : [] }

  /// The value in an intent's input and in a task's JSON.
  var json: JSON {
    switch field.kind {
    case .choice, .text, .day, .project: .string(word)
    case .set: JSON([word])
    case .map: JSON([Self.mapKey: word])
    }
  }

  /// The key under which a task's JSON has it.
  var jsonKey: String { field.kind == .project ? "\(field.key)Name" : field.key.rawValue }

  /// What `log --json` calls the change.
  var logName: String { field.kind == .map ? "\(field.key).\(Self.mapKey)" : field.key.rawValue }

  /// The flags, and the key and value of `query-tasks`, that pick a task with this value and not one with `later`.
  func filter(excluding later: FieldSample) -> (flags: [String], intent: JSON) {
    switch field.kind {
    case .day: (["--\(field.flag)-before", later.word], .object([("\(field.key)Before", later.json)]))
    case .map: (flags, .object([(field.key.rawValue, json)]))
    case .choice, .text, .set, .project: (flags, .object([(field.plural, JSON([word]))]))
    }
  }
}
