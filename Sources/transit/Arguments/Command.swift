/// One row of the table that parsing and help are both made from.
struct Command: Sendable {
  /// A positional argument.
  struct Operand: Sendable {
    enum Count {
      case one, optional, many
    }

    let name: String
    var count = Count.one

    static let task = Operand(name: "REF")
    static let tasks = Operand(name: "REF", count: .many)

    var usage: String { count == .optional ? "[\(name)]" : count == .many ? "\(name)..." : name }
  }

  /// The heading in the overview. Commands without one are for git to call.
  enum Group: String, CaseIterable {
    case tasks = "Tasks"
    case status = "Status"
    case setup = "Projects and set-up"
    case git = "Working with others"
    case automation = "Scripts and agents"
  }

  /// One word, or two as in `project add`.
  let name: String
  let group: Group?
  let summary: String
  var operands: [Operand] = []
  var options: [Option] = []
  /// Whether the first word alone means this command.
  var isDefault = false
  /// Whether it answers in JSON, failures included, without being asked.
  var speaksJSON = false
  var examples: [String] = []
  var details: String?
  let run: @Sendable (Invocation, Session) throws -> Void

  var words: [String] { name.split(separator: " ").map(String.init) }
  var usage: String {
    (["transit", name] + operands.map(\.usage) + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(separator: " ")
  }

  static let all: [Command] = [
    .board, .add, .list, .show, .edit, .undo,
    .move, .start, .done, .abandon, .restore,
    .initialize, .projectAdd, .projectEdit, .projectList, .config, .link, .hooksInstall, .hooksUninstall, .hooksStatus,
    .doctor, .help,
    .sync, .resolve, .conflictsList, .conflictsShow, .conflictsRestore, .conflictsCombine,
    .intent, .mcp,
    .hook, .mergeDriver, .version,
  ]
}
