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
    var start = try CurrentProcess.workingDirectory()
    for folder in invocation.values(.directory) { start = start.appending(folder) }
    start = start.resolved
    context = try Context(directory: start, environment: environment)
    guard try context.files.status(of: start)?.kind == .folder else {
      throw TransitError(.invalidInput, "\(start.string.quoted) is not a folder.", fix: "Give -C a folder that exists.")
    }
    if let name = invocation.value(.actor) {
      guard !name.isBlank else { throw UsageError(cause: "--as has no name.", fix: "Write it like --as ann.") }
      context.namedActor = name.trimmed
    }
    context.overridesClaims = invocation.has(.overrideClaim)
    context.program = CurrentProcess.executable
    context.warn = console.warn
    context.progress = console.progress.update
    self.console = console
    wantsJSON = invocation.has(.json)
    allowsPager = !invocation.has(.noPager)
  }

  var dates: RelativeDates { RelativeDates(now: context.now, zone: context.zone) }

  /// The width to fit, or nil if output is piped and nothing should be cut.
  var width: Int? { console.size?.columns }

  /// Opens the tracker, and shows `activity` if what follows takes long.
  ///
  /// - Parameter mayPrompt: Whether git may ask the user something, such as a password.
  func tracker(_ activity: String = "Working", mayPrompt: Bool = false) throws -> Tracker {
    let tracker = try Tracker.open(in: context)
    if try !tracker.setup.isComplete() {
      console.hint("This clone is not set up. Run `transit init` for closing by commit and automatic merges.")
    }
    try tracker.passOnNews()
    // A spinner would draw over a prompt, and a commit can prompt too, through a hook or a signing program.
    let commitsWrites = (try? tracker.settings.isOn(.autoCommit)) ?? false
    console.progress.start(activity, animated: !mayPrompt && !commitsWrites)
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
    guard needsPager(lines), let pager = try tracker.settings.pager() else { return try console.write(lines) }
    try page(lines, through: pager)
  }

  /// Prints a result, then ends with a failure that it came with. JSON has both in one object.
  func result(_ json: JSON, text: [Line], failure: TransitError?) throws {
    guard let failure else { return try result(json) { text } }
    try result(JSON(failure).adding(json)) { text }
    if !wantsJSON { console.report(failure) }
    throw Exit(status: 1)
  }

  /// A table's lines. On a terminal it has a header and fits the width. Piped, it has only its rows, uncut.
  func lines(of table: Table) -> [Line] { table.lines(fitting: width, withHeader: width != nil) }

  private func needsPager(_ lines: [Line]) -> Bool {
    guard allowsPager, let size = console.size else { return false }
    return lines.count >= size.rows
  }

  private func page(_ lines: [Line], through pager: String) throws {
    // These are git's own defaults, which make the usual pagers show colour.
    var environment = context.environment
    for (name, value) in ["LESS": "FRX", "LV": "-c"] where environment[name] == nil { environment[name] = value }
    let status = try runInForeground(pager, input: console.text(of: lines), environment: environment)
    // The result matters more than the pager.
    let commandNotFound: Int32 = 127
    if status == commandNotFound { try console.write(lines) }
  }

  /// Runs one of the user's programs the way git does, through the shell, and returns its status.
  func runInForeground(
    _ command: String, arguments: [String] = [], input: String? = nil, environment: Environment? = nil
  ) throws -> Int32 {
    console.progress.stop()
    let script = arguments.isEmpty ? command : command + " \"$@\""
    // The word after the script is its `$0`, which the shell puts in front of its messages.
    let shell = ["/bin/sh", "-c", script, command] + arguments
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
      let mebibytes = limit / (1024 * 1024)
      throw TransitError(.invalidInput, "Standard input holds more than \(mebibytes) MiB.", fix: "Shorten the text.")
    }
    return try String(userText: bytes)
  }
}
