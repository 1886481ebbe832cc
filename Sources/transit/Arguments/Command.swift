/// One row of the table that parsing, help, completions and the man page are made from.
struct Command: Sendable {
  /// A positional argument.
  struct Operand: Sendable {
    enum Count {
      case one, optional, many, any

      var isRequired: Bool { self == .one || self == .many }
      var repeats: Bool { self == .many || self == .any }
    }

    let value: Placeholder
    let count: Count

    init(_ value: Placeholder, count: Count = .one) { (self.value, self.count) = (value, count) }

    static let task = Operand(.task)
    static let tasks = Operand(.task, count: .many)

    var usage: String { (count.isRequired ? value.name : "[\(value.name)]") + (count.repeats ? "..." : "") }
  }

  /// The heading in the overview. Commands without one are for git, shells and the installer to call.
  enum Group: String, CaseIterable {
    case tasks = "Tasks"
    case status = "Status"
    case setup = "Projects and set-up"
    case git = "Working with others"
    case exchange = "Moving in and out"
    case automation = "Scripts and agents"
  }

  /// One word, or two as in `project add`.
  let name: String
  let group: Group?
  let summary: String
  let operands: [Operand]
  let options: [Option]
  /// Whether the first word alone means this command.
  let isDefault: Bool
  /// Whether it answers in JSON, failures included, without being asked.
  let speaksJSON: Bool
  private let examples: [String]
  /// Worked out only for help, since the whole table is built at every start.
  private let details: @Sendable () -> String?
  let run: @Sendable (Invocation, Session) throws -> Void

  init(
    name: String, group: Group?, summary: String, operands: [Operand] = [], options: [Option] = [],
    isDefault: Bool = false, speaksJSON: Bool = false,
    examples: [String], details: @escaping @autoclosure @Sendable () -> String? = nil,
    run: @escaping @Sendable (Invocation, Session) throws -> Void
  ) {
    (self.name, self.group, self.summary, self.operands, self.options) = (name, group, summary, operands, options)
    (self.isDefault, self.speaksJSON, self.examples, self.details, self.run) = (
      isDefault, speaksJSON, examples, details, run
    )
  }

  var words: [String] { name.split(separator: " ").map(String.init) }
  var usage: String {
    (["transit", name] + operands.map(\.usage) + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(separator: " ")
  }

  var explanation: String { "\(summary)." + (details().map { " " + $0 } ?? "") }
  var exampleLines: [String] { examples.map { $0.isEmpty ? "transit" : "transit " + $0 } }

  static let all: [Command] = [
    .board, .add, .list, .search, .show, .edit, .comment, .check, .uncheck, .log, .report, .undo,
    .move, .start, .done, .abandon, .restore,
    .initialize, .projectAdd, .projectEdit, .projectList, .config, .link, .hooksInstall, .hooksUninstall, .hooksStatus,
    .doctor, .completions, .help,
    .sync, .resolve, .conflictsList, .conflictsShow, .conflictsRestore, .conflictsCombine,
    .importTasks, .export,
    .intent, .mcp,
    .hook, .mergeDriver, .complete, .manPage, .version,
  ]
}
