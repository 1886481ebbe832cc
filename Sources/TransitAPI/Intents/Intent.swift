import JSONText
import TransitKit
import UnicodeText

/// One operation for programs. This one definition gives its validation, its intent and its MCP tool.
package struct Intent: Sendable {
  /// What an operation does to the tracker, which an MCP client may tell its user.
  enum Effect {
    case reads
    /// It only ever adds something.
    case adds
    /// It replaces what was there, and doing it twice is as doing it once.
    case sets
    /// It replaces what was there, and may add something each time.
    case changes
  }

  struct Output {
    let value: JSON
    /// The value as an object, where it is not one itself.
    var wrapped: JSON?
    /// What the HTML board needs beyond the value.
    var view: () throws -> JSON? = { nil }
  }

  /// Nil for an operation that is only a tool.
  package let name: String?
  let toolName: String
  let description: String
  let effect: Effect
  let parameters: [ParameterUse]
  let outputSchema: JSON
  var showsBoard = false
  let perform: @Sendable (Arguments, Tracker) throws -> Output

  package static let all: [Intent] = [
    .createTask, .updateStatus, .queryTasks, .getTask, .updateTask, .updateMetadata, .updateChecklist, .addComment,
    .createProject, .queryProjects, .getBoard,
  ]

  package static var names: [String] { all.compactMap(\.name) }

  package static func named(_ name: String) throws(TransitError) -> Intent {
    if let intent = all.first(where: { $0.name == name }) { return intent }
    throw TransitError(
      .invalidInput, "\(name.quoted) is not an intent." + name.suggestion(among: names),
      fix: "Use \(names.listed("or")).")
  }

  /// Runs the intent on a JSON text. A blank text is an empty object.
  package func run(_ text: String, on tracker: () throws -> Tracker) throws -> JSON {
    do {
      let input = text.isBlank ? [:] : try JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value()
      return try perform(Arguments(input, for: parameters), tracker()).value
    } catch let failure as JSONParser.Failure {
      throw TransitError(.invalidInput, "The input is not valid JSON. \(failure)", fix: "Give one JSON object.")
    }
  }
}
