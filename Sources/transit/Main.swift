import Platform
import TransitKit
import TransitOperations

/// The `transit` program: parses its arguments, runs one command, and turns a failure into a message and a status.
@main
enum Main {

  static func main() {
    CurrentProcess.prepareSignals()
    CurrentProcess.end(status: run(Array(CommandLine.arguments.dropFirst()), environment: .current))
  }

  private static func run(_ arguments: [String], environment: Environment) -> Int32 {
    var console = Console(environment: environment, color: .auto)
    // Known before parsing, so that a mistake in the arguments is reported as JSON too.
    var wantsJSON = arguments.prefix { $0 != "--" }.contains("--json") || arguments.first == Command.intent.name
    do {
      let invocation = try ArgumentParser(commands: Command.all).parse(arguments)
      wantsJSON = invocation.has(.json) || invocation.command.speaksJSON
      console = Console(environment: environment, color: try invocation.colorChoice())
      defer { console.progress.stop() }
      try invocation.command.run(invocation, try Session(invocation, console: console, environment: environment))
      return 0
    } catch let exit as Exit {
      return exit.status
    } catch let error as SystemError where error.isClosedPipe {
      return 0
    } catch {
      let usage = error as? UsageError
      let failure = usage.map { TransitError(.invalidInput, $0.cause, fix: $0.fix) } ?? TransitError(wrapping: error)
      if !wantsJSON || (try? console.write(JSON(failure))) == nil { console.report(failure) }
      return usage == nil ? 1 : 2
    }
  }
}

/// Ends the program with a status, when everything has been said already.
struct Exit: Error {
  let status: Int32
}
