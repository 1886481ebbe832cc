/// One row of the table that parsing, help, completions and the man page are made from.
struct Command: Sendable {
  /// A positional argument.
  struct Operand: Sendable {
    enum Count {
      case one, optional
      /// One or more.
      case many
      /// None or more.
      case any

      var isRequired: Bool { self == .one || self == .many }
      var repeats: Bool { self == .many || self == .any }
    }

    let value: Placeholder
    let count: Count

    init(_ value: Placeholder, count: Count = .one) {
      self.value = value
      self.count = count
    }

    static let task = Operand(.task)
    static let tasks = Operand(.task, count: .many)

    var usage: String {
      switch count {
      case .one: value.name
      case .optional: "[\(value.name)]"
      case .many: "\(value.name)..."
      case .any: "[\(value.name)]..."
      }
    }
  }

  /// The heading in the overview. Commands without one are for git, shells and the installer to call.
  enum Group: String, CaseIterable {
    case tasks = "Tasks"
    case status = "Status"
    case planning = "Planning"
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
    self.name = name
    self.group = group
    self.summary = summary
    self.operands = operands
    self.options = options
    self.isDefault = isDefault
    self.speaksJSON = speaksJSON
    self.examples = examples
    self.details = details
    self.run = run
  }

  var words: [String] { name.split(separator: " ").map(String.init) }

  /// Whether the overview and completions offer the command.
  var isListed: Bool { group != nil }

  var usage: String {
    var parts = ["transit", name] + operands.map(\.usage)
    if !options.isEmpty { parts.append("[OPTIONS]") }
    return parts.joined(separator: " ")
  }

  /// The summary as a sentence, then the details.
  var explanation: String {
    guard let details = details() else { return "\(summary)." }
    return "\(summary). \(details)"
  }

  var exampleLines: [String] { examples.map { $0.isEmpty ? "transit" : "transit " + $0 } }

  /// Every command, in the order that help lists them.
  static let all: [Command] = [
    .board, .serve, .add, .list, .search, .show, .edit, .comment, .check, .uncheck, .log, .report, .undo,
    .move, .start, .done, .abandon, .restore, .approve, .reject,
    .next, .tree, .milestoneAdd, .milestoneEdit, .milestoneList, .milestoneShow, .milestoneClose, .milestoneReopen,
    .changelog, .diff, .tags,
    .initialize, .projectAdd, .projectEdit, .projectList, .projectArchive, .projectUnarchive, .config, .link,
    .hooksInstall, .hooksUninstall, .hooksStatus,
    .doctor, .completions, .help,
    .status, .claim, .release, .take,
    .sync, .resolve, .conflictsList, .conflictsShow, .conflictsRestore, .conflictsCombine,
    .importTasks, .export,
    .prime, .agentsInstall, .agentsStatus, .agentsUninstall, .intent, .mcp,
    .hook, .mergeDriver, .pushInBackground, .complete, .manPage, .version,
  ]
}
