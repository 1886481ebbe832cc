import JSONText
import TransitKit
import UnicodeText

/// One operation for programs. This one definition gives its validation, its intent and its MCP tool.
package struct Intent: Sendable {
  /// What an operation does to the tracker, which an MCP client may tell its user.
  package enum Effect {
    case reads
    /// It only ever adds something.
    case adds
    /// It replaces what was there, and doing it twice is as doing it once.
    case sets
    /// It replaces what was there, and may add something each time.
    case changes
  }

  package struct Output {
    package let value: JSON
    /// The value as an object, where it is not one itself.
    var wrapped: JSON?
    /// The tasks in the value, for a client that can draw them.
    package var subject: Subject?

    /// The value with an object at its root.
    package var object: JSON { wrapped ?? value }
  }

  /// The tasks that an answer is about.
  package enum Subject {
    case list([TransitTask])
    case detail(TaskDetail)
    case added(TransitTask)
    /// A board, of whose columns only the first `limit` tasks are listed.
    case board(Board, limit: Int)
  }

  /// Nil for an operation that is only a tool.
  package let name: String?
  /// Its name in MCP.
  package let toolName: String
  package let description: String
  package let effect: Effect
  let parameters: [ParameterUse]
  package let outputSchema: JSON
  /// Whether a client that can show the HTML board should draw the answer with it.
  package var showsBoard = false
  /// Does the work, on input that has been checked.
  let perform: @Sendable (Arguments, Tracker) throws -> Output

  package static let all: [Intent] = [
    .createTask, .updateStatus, .queryTasks, .getTask, .updateTask, .updateMetadata, .updateChecklist, .addComment,
    .createProject, .queryProjects, .getBoard, .createTasks, .nextTask, .queryMilestones, .createMilestone,
    .claimTask, .releaseTask, .getStatus,
  ]

  package static var names: [String] { all.compactMap(\.name) }

  package static func named(_ name: String) throws(TransitError) -> Intent {
    if let intent = all.first(where: { $0.name == name }) { return intent }
    throw TransitError(
      .invalidInput, "\(name.quoted) is not an intent." + name.suggestion(among: names),
      fix: "Use \(names.listed("or")).")
  }

  package var inputSchema: JSON {
    let properties = JSON.object(parameters.filter(\.isListed).map { ($0.name, $0.schema) })
    let required = parameters.filter(\.isRequired).map(\.name)
    return Schema.object(properties, required: required).adding(["additionalProperties": false])
  }

  /// Checks the input, and only then opens the tracker and does the work.
  package func run(_ input: JSON, on tracker: () throws -> Tracker) throws -> Output {
    try perform(Arguments(input, for: parameters), tracker())
  }

  /// Runs the intent on a JSON text.
  package func run(text: String, on tracker: () throws -> Tracker) throws -> JSON {
    try run(Self.input(text: text), on: tracker).value
  }

  /// A blank text is an empty object.
  package static func input(text: String) throws -> JSON {
    do {
      return text.isBlank ? [:] : try JSONParser(Array(text.utf8), maximumDepth: Limits.nesting).value()
    } catch {
      throw TransitError(.invalidInput, "The input is not valid JSON. \(error)", fix: "Give one JSON object.")
    }
  }
}
