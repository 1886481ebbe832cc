import Platform
import TransitKit
import TransitOperations

/// The `transit` program: parses its arguments, runs one command, and turns a failure into a message and a status.
@main
enum Main {
  static func main() {
    CurrentProcess.prepareSignals()
    CurrentProcess.prepareMemory()
    let arguments = Array(CommandLine.arguments.dropFirst())
    CurrentProcess.end(status: run(arguments, environment: .current))
  }

  private static func run(_ arguments: [String], environment: Environment) -> Int32 {
    var console = Console(environment: environment, color: .auto)
    var wantsJSON = seemsToWantJSON(arguments)
    do {
      let invocation = try ArgumentParser(commands: Command.all).parse(arguments)
      wantsJSON = invocation.has(.json) || invocation.command.speaksJSON
      console = Console(environment: environment, color: try invocation.colorChoice())
      defer { console.progress.stop() }
      let session = try Session(invocation, console: console, environment: environment)
      try invocation.command.run(invocation, session)
      return 0
    } catch let exit as Exit {
      return exit.status
    } catch let error as SystemError where error.isClosedPipe {
      // The reader has all that it wanted, as with `transit list | head`.
      return 0
    } catch let error as UsageError {
      report(TransitError(.invalidInput, error.cause, fix: error.fix), asJSON: wantsJSON, on: console)
      return 2
    } catch {
      report(TransitError(wrapping: error), asJSON: wantsJSON, on: console)
      return 1
    }
  }

  /// Looks at the arguments before they are parsed, so that a mistake in them is reported as JSON too.
  private static func seemsToWantJSON(_ arguments: [String]) -> Bool {
    if arguments.first == Command.intent.name { return true }
    return arguments.prefix { $0 != "--" }.contains("--json")
  }

  /// Reports a failure. If its JSON cannot be written to standard output, it goes to standard error as text.
  private static func report(_ failure: TransitError, asJSON: Bool, on console: Console) {
    guard asJSON else { return console.report(failure) }
    do {
      try console.write(JSON(failure))
    } catch {
      console.report(failure)
    }
  }
}

/// Ends the program with a status, when everything has been said already.
struct Exit: Error {
  let status: Int32
}
