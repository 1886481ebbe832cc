import JSONText
import TestSupport
import TransitKit
import TransitOperations

/// One value of a field, in each of the spellings that Transit takes or gives.
struct FieldSample {
  let field: Field
  /// The value in a word.
  let word: String
  /// For a field that holds links, the task that the word names.
  private var target: TaskJSON?

  private static let mapKey = "sample"

  /// Two different values, neither of which is the field's default. The first sorts before the second.
  ///
  /// - Parameter targets: Two tasks for a field that holds links to name.
  static func pair(of field: Field, targets: [TaskJSON]) -> (first: FieldSample, second: FieldSample) {
    let words: [String]
    switch field.kind {
    case .choice(let choices): words = choices.all.filter { $0 != choices.standard }.map(\.name)
    case .day: words = ["2031-02-03", "2032-04-05"]
    case .text, .set, .map, .project: words = ["Alpha", "Beta"]
    case .link, .links: words = targets.map { "T-\($0.displayId ?? 0)" }
    }
    let first = FieldSample(field: field, word: words[0], target: targets.first)
    let second = FieldSample(field: field, word: words[1], target: targets.last)
    return (first, second)
  }

  /// What follows the key in a file.
  var yaml: String {
    switch field.kind {
    case .choice, .text, .day: " \(word)"
    case .project: " \(word.lowercased())"
    case .set: " [\(word)]"
    case .map: "\n  \(Self.mapKey): \(word)"
    case .link: " \(reference)"
    case .links: " [\(reference)]"
    }
  }

  /// The arguments that set it, in `add` and `edit`.
  var flags: [String] { ["--\(field.flag)", field.kind == .map ? "\(Self.mapKey)=\(word)" : word] }

  /// The arguments that take it out again, where setting another value would not.
  var removingFlags: [String] { field.kind == .set || field.kind == .links ? ["--\(field.removingFlag)", word] : [] }

  /// The value in an intent's input.
  var input: JSON {
    switch field.kind {
    case .choice, .text, .day, .project, .link: .string(word)
    case .set, .links: JSON([word])
    case .map: JSON([Self.mapKey: word])
    }
  }

  /// The value in a task's JSON.
  var json: JSON {
    guard field.holdsLinks else { return input }
    let link: JSON = ["taskId": JSON(target?.taskId), "displayId": JSON(target?.displayId)]
    return field.kind == .links ? [link] : link
  }

  /// The key under which a task's JSON has it.
  var jsonKey: String { field.kind == .project ? "\(field.key)Name" : field.key.rawValue }

  /// What `log --json` calls the change.
  var logName: String { field.kind == .map ? "\(field.key).\(Self.mapKey)" : field.key.rawValue }

  /// The flags, and the key and value of `query-tasks`, that pick a task with this value and not one with `later`.
  func filter(excluding later: FieldSample) -> (flags: [String], intent: JSON) {
    switch field.kind {
    case .day: (["--\(field.flag)-before", later.word], .object([("\(field.key)Before", later.input)]))
    case .map: (flags, .object([(field.key.rawValue, input)]))
    case .choice, .text, .set, .project, .link, .links: (flags, .object([(field.plural, JSON([word]))]))
    }
  }

  private var reference: String { "\(word) (\(target?.taskId.prefix(8) ?? ""))" }
}
