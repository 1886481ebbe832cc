import JSONText
import TransitKit

/// How an intent lists tasks. An agent's context is small, so the newer tools give it short entries, and not too many.
struct TaskList {
  /// What a whole answer to an agent stays under. The rest is room for its other keys and for warnings.
  private static let charactersForAgent = 8000

  static let brief = Parameter.flag("brief")

  let isBrief: Bool
  /// Nil is no limit.
  private let characters: Int?

  /// For a tool that is brief and bounded for an agent, unless it asks otherwise.
  init(from arguments: Arguments, in context: Context) throws {
    let isForAgent = context.caller == .agent
    isBrief = try arguments.given(Self.brief) ?? isForAgent
    characters = isForAgent && isBrief ? Self.charactersForAgent : nil
  }

  /// For a tool that lists tasks in full unless it is asked to be brief.
  init(fullUnlessAskedIn arguments: Arguments) throws {
    isBrief = try arguments.given(Self.brief) == true
    characters = nil
  }

  /// - Parameters:
  ///   - sharers: How many lists the answer has.
  ///   - full: The entry of a task in a list that is not brief.
  func json(_ tasks: [TransitTask], oneOf sharers: Int = 1, full: @Sendable (TransitTask) -> JSON = { JSON($0) })
    -> JSON
  {
    let entries = isBrief ? tasks.map { JSON(summaryOf: $0) } : tasks.parallelMap(full)
    return Self.first(of: entries, within: characters.map { $0 / sharers })
  }

  /// As many of the entries as an agent should get at once.
  static func bounded(_ entries: [JSON], in context: Context) -> JSON {
    first(of: entries, within: context.caller == .agent ? charactersForAgent : nil)
  }

  private static func first(of entries: [JSON], within characters: Int?) -> JSON {
    guard var room = characters else { return .array(entries) }
    let fitting = entries.prefix { entry in
      room -= entry.compactText.count + 1
      return room >= 0
    }
    return .array(Array(fitting))
  }
}
