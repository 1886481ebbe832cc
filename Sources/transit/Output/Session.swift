import Platform
import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// What a command works with: its context, the tracker, and a place for its result.
struct Session {
  let console: Console
  var context: Context
  let wantsJSON: Bool
  private let allowsPager: Bool

  init(_ invocation: Invocation, console: Console, environment: Environment) throws {
    let start = try invocation.values(.directory).reduce(CurrentProcess.workingDirectory()) { $0.appending($1) }
      .resolved
    context = try Context(directory: start, environment: environment)
    guard try context.files.status(of: start)?.kind == .folder else {
      throw TransitError(.invalidInput, "\(start.string.quoted) is not a folder.", fix: "Give -C a folder that exists.")
    }
    (context.warn, context.progress) = (console.warn, console.progress.update)
    self.console = console
    wantsJSON = invocation.has(.json)
    allowsPager = !invocation.has(.noPager)
  }

  var dates: RelativeDates { RelativeDates(now: context.now, zone: context.zone) }

  /// The width to fit, or nil if output is piped and nothing should be cut.
  var width: Int? { console.size?.columns }

  /// Opens the tracker, and shows `activity` if what follows takes long.
  func tracker(_ activity: String = "Working", mayPrompt: Bool = false) throws -> Tracker {
    let tracker = try Tracker.open(in: context)
    if try !tracker.isSetUp() {
      console.hint("This clone is not set up. Run `transit init` for closing by commit and automatic merges.")
    }
    for notice in try tracker.takeNotices() { console.warn(notice) }
    console.progress.start(activity, animated: !mayPrompt && (try? tracker.isOn(.autoCommit)) != true)
    return tracker
  }

  /// Prints a command's result in the form that was asked for.
  func result(_ json: @autoclosure () throws -> JSON, text: () throws -> [Line]) throws {
    try wantsJSON ? console.write(json()) : console.write(text())
  }

  /// Prints a result that may be longer than the screen, through git's pager if it is.
  func longResult(_ json: @autoclosure () -> JSON, from tracker: Tracker, text: () -> [Line]) throws {
    guard !wantsJSON else { return try console.write(json()) }
    let lines = text()
    guard allowsPager, let rows = console.size?.rows, lines.count >= rows, let pager = try tracker.pager() else {
      return try console.write(lines)
    }
    var environment = context.environment
    for (name, value) in ["LESS": "FRX", "LV": "-c"] where environment[name] == nil { environment[name] = value }
    // The shell's status for a program that is not there. The result matters more than the pager.
    if try runInForeground(pager, input: console.text(of: lines), environment: environment) == 127 {
      try console.write(lines)
    }
  }

  /// Prints a result, then ends with a failure that it came with. JSON has both in one object.
  func result(_ json: JSON, text: [Line], failure: TransitError?) throws {
    try result(failure.map { JSON($0).adding(json) } ?? json) { text }
    guard let failure else { return }
    if !wantsJSON { console.report(failure) }
    throw Exit(status: 1)
  }

  /// Runs one of the user's programs the way git does, through the shell, and returns its status.
  func runInForeground(
    _ command: String, arguments: [String] = [], input: String? = nil, environment: Environment? = nil
  ) throws -> Int32 {
    console.progress.stop()
    let shell = ["/bin/sh", "-c", arguments.isEmpty ? command : command + " \"$@\"", command] + arguments
    let process = Subprocess(
      shell, environment: environment ?? context.environment, input: input.map { Array($0.utf8) },
      attachment: .foreground)
    return try CurrentProcess.ignoringInterrupts { try process.run().status }
  }

  /// An argument's text, or standard input if the argument is `-`.
  func text(from argument: String) throws -> String { try text(from: argument, limit: Limits.fileBytes) }

  func text(from argument: String, limit: Int) throws -> String {
    guard argument == "-" else { return argument }
    guard let bytes = try StandardStream.input.read(limit: limit) else {
      throw TransitError(.invalidInput, "Standard input holds more than \(limit >> 20) MiB.", fix: "Shorten the text.")
    }
    return try Tracker.text(decoding: bytes)
  }
}
