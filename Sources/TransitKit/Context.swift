import Platform
@_exported import TransitModel
import UnicodeText

/// Everything that a tracker takes from the process it runs in.
package struct Context: Sendable {
  /// Who asks for changes. `undo` takes back only a person's, and an agent's comments are marked as such.
  package enum Caller: Sendable {
    case person, script, agent
  }

  package var caller = Caller.person
  package var directory: FilePath
  package var environment: Environment
  package var files = FileSystem()
  package var zone = Zone { SystemClock.localOffset(at: $0.seconds) }
  /// Receives what the user should hear although nothing failed. The library itself never prints.
  package var warn: @Sendable (String) -> Void = { _ in }
  /// Is told what a long task is doing now.
  package var progress: @Sendable (String) -> Void = { _ in }
  /// False keeps git, and whatever it runs, from opening the terminal.
  package var mayUseTerminal = true
  /// False where requests come over the network, so that no text of theirs is looked for on the disk.
  package var takesPaths = true
  /// Transit's own executable, if that is what is running.
  package var program: FilePath?
  /// True where no user is waiting. News for whoever is acting is then left for their next command.
  package var isInBackground = false
  /// The name from `--as` or `TRANSIT_ACTOR`.
  package var namedActor: String?
  /// What an MCP client calls itself.
  package var clientName: String?
  /// Whether a holder whose claim was taken over may change the task's status all the same.
  package var overridesClaims = false
  /// git's `user.name`, once a tracker is open.
  var userName: String?
  private var fixedTime: Timestamp?

  /// Throws if `TRANSIT_NOW`, which stops the clock for scripts and tests, is set and is not a date.
  package init(directory: FilePath, environment: Environment) throws(TransitError) {
    self.directory = directory
    self.environment = environment
    if let name = environment["TRANSIT_ACTOR"], !name.isBlank { namedActor = name.trimmed }
    guard let text = environment["TRANSIT_NOW"], !text.isEmpty else { return }
    do {
      fixedTime = try WrittenDate(typed: text).moment(in: zone)
    } catch {
      throw TransitError(error.code, "TRANSIT_NOW: \(error.cause)", fix: error.fix)
    }
  }

  /// Who is acting. Nil if nothing says.
  package var actor: String? { namedActor ?? clientName ?? userName }

  /// Whether the actor is anyone but git's user.
  package var isAgent: Bool { namedActor != nil || caller == .agent }

  package var now: Timestamp { fixedTime ?? Timestamp(milliseconds: SystemClock.now()) }
  package var today: Day { now.wallClock(in: zone).day }
}
