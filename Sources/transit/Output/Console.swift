import Platform
import Terminal
import TransitKit
import TransitOperations
import UnicodeText

/// The standard streams: results go to standard output, and everything else to standard error.
struct Console: Sendable {
  enum ColorChoice: String, CaseIterable {
    case auto, always, never
  }

  /// The columns and rows of the terminal that results go to. Nil if they are piped.
  let size: (columns: Int, rows: Int)?
  let progress: ProgressIndicator
  /// How many colours standard output gets.
  let outputDepth: Palette.Depth
  private let errorDepth: Palette.Depth
  /// Whether a program can take over the screen and read keys.
  let allowsFullScreen: Bool

  init(environment: Environment, color: ColorChoice) {
    let isDumb = environment["TERM"] == "dumb"
    let isColorRefused = !(environment["NO_COLOR"] ?? "").isEmpty
    func depth(of stream: StandardStream) -> Palette.Depth {
      let usesColor =
        switch color {
        case .always: true
        case .never: false
        case .auto: stream.isTerminal && !isDumb && !isColorRefused
        }
      return usesColor ? Palette.Depth(term: environment["TERM"], colorTerm: environment["COLORTERM"]) : .none
    }
    size = Self.terminalSize(environment: environment)
    allowsFullScreen = StandardStream.input.isTerminal && StandardStream.output.isTerminal && !isDumb
    outputDepth = depth(of: .output)
    errorDepth = depth(of: .error)
    progress = ProgressIndicator(isEnabled: StandardStream.error.isTerminal && !isDumb)
  }

  /// The size of standard output's window. A plausible `COLUMNS` overrides its width.
  private static func terminalSize(environment: Environment) -> (columns: Int, rows: Int)? {
    guard StandardStream.output.isTerminal else { return nil }
    var size = StandardStream.output.windowSize ?? (columns: 80, rows: 24)
    if let text = environment["COLUMNS"], let columns = Int(text), (1...10_000).contains(columns) {
      size.columns = columns
    }
    return size
  }

  /// Whether someone is there to answer a question.
  var isInteractive: Bool { StandardStream.input.isTerminal && StandardStream.error.isTerminal }

  /// The lines as standard output gets them, each with its line end.
  func text(of lines: [Line]) -> String {
    guard !lines.isEmpty else { return "" }
    let palette = Palette(outputDepth)
    return lines.parallelMap { $0.rendered(for: palette) }.joined(separator: "\n") + "\n"
  }

  func write(_ lines: [Line]) throws {
    progress.stop()
    try StandardStream.output.write(text(of: lines))
  }

  func write(_ json: JSON) throws {
    progress.stop()
    guard let items = json.items else { return try StandardStream.output.write(json.text + "\n") }
    // A list can hold thousands of tasks, so its items are turned into text on all cores.
    let texts = items.parallelMap { $0.text }
    // Writing it in pieces saves making megabytes of text in one.
    let itemsInPiece = 100
    var piece = "["
    for (index, text) in texts.enumerated() {
      if index > 0 { piece += ", " }
      piece += text
      guard (index + 1).isMultiple(of: itemsInPiece) else { continue }
      try StandardStream.output.write(piece)
      piece.removeAll(keepingCapacity: true)
    }
    try StandardStream.output.write(piece + "]\n")
  }

  /// Writes the text of a file. A pipe gets it exactly, and a terminal gets no control character that it would act on.
  func write(document text: String) throws {
    progress.stop()
    guard size != nil else { return try StandardStream.output.write(text) }
    let safeLines = text.lines.map(Self.printableKeepingTabs)
    try StandardStream.output.write(safeLines.joined(separator: "\n"))
  }

  private static func printableKeepingTabs(_ line: some StringProtocol) -> String {
    let cells = line.split(separator: "\t", omittingEmptySubsequences: false)
    return cells.map { String($0).printable }.joined(separator: "\t")
  }

  /// Writes to standard error. If that fails there is nowhere left to say so.
  func note(_ line: Line) {
    progress.interrupt { try? StandardStream.error.write(line.rendered(for: Palette(errorDepth)) + "\n") }
  }

  func warn(_ message: String) { note(Line("warning: ", Style(.yellow, bold: true)) + Line(message)) }

  func hint(_ message: String) { note(Line("hint: ", Style(.cyan)) + Line(message)) }

  func report(_ error: TransitError) {
    note(Line("error: ", Style(.red, bold: true)) + Line(error.cause))
    hint(error.fix)
  }

  /// Warns of the first few problems.
  func warn(of problems: [Problem]) {
    for problem in problems.firstFew { warn(problem.description) }
    let unlisted = problems.count - problems.firstFew.count
    if unlisted > 0 { hint("`transit doctor` lists the other \(unlisted.counting("problem")).") }
  }

  /// Asks a question whose default answer is yes. The end of input is no.
  func confirm(_ question: String) -> Bool {
    progress.stop()
    try? StandardStream.error.write("\(question) [Y/n] ")
    guard let answer = readLine() else { return false }
    return !answer.trimmed.lowercased().hasPrefix("n")
  }
}
