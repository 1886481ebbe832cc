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
  let outputDepth: Palette.Depth
  private let errorDepth: Palette.Depth
  /// Whether a program can take over the screen and read keys.
  let allowsFullScreen: Bool

  init(environment: Environment, color: ColorChoice) {
    let isDumb = environment["TERM"] == "dumb"
    func depth(of stream: StandardStream) -> Palette.Depth {
      let suits = stream.isTerminal && !isDumb && environment["NO_COLOR"]?.isEmpty != false
      return color == .always || (color == .auto && suits)
        ? Palette.Depth(term: environment["TERM"], colorTerm: environment["COLORTERM"]) : .none
    }
    let stated = environment["COLUMNS"].flatMap { Int($0) }.flatMap { (1...10_000).contains($0) ? $0 : nil }
    let window = StandardStream.output.windowSize
    size = StandardStream.output.isTerminal ? (stated ?? window?.columns ?? 80, window?.rows ?? 24) : nil
    allowsFullScreen = StandardStream.input.isTerminal && StandardStream.output.isTerminal && !isDumb
    outputDepth = depth(of: .output)
    errorDepth = depth(of: .error)
    progress = ProgressIndicator(isEnabled: StandardStream.error.isTerminal && !isDumb)
  }

  /// Whether someone is there to answer a question.
  var isInteractive: Bool { StandardStream.input.isTerminal && StandardStream.error.isTerminal }

  func text(of lines: [Line]) -> String {
    lines.isEmpty
      ? ""
      : lines.parallelMap { [palette = Palette(outputDepth)] in $0.rendered(for: palette) }.joined(separator: "\n")
        + "\n"
  }

  func write(_ lines: [Line]) throws {
    progress.stop()
    try StandardStream.output.write(text(of: lines))
  }

  func write(_ json: JSON) throws {
    progress.stop()
    let items = json.items?.parallelMap { $0.text }
    try StandardStream.output.write((items.map { "[" + $0.joined(separator: ", ") + "]" } ?? json.text) + "\n")
  }

  /// Writes the text of a file as it is, but for what a terminal would act on.
  func write(document text: String) throws {
    progress.stop()
    try StandardStream.output.write(
      size == nil
        ? text
        : text.lines.map {
          $0.split(separator: "\t", omittingEmptySubsequences: false).map { String($0).printable }.joined(
            separator: "\t")
        }.joined(separator: "\n"))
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
    for problem in problems.prefix(10) { warn(problem.description) }
    if problems.count > 10 { hint("`transit doctor` lists the other \((problems.count - 10).counting("problem")).") }
  }

  /// Asks a question whose default answer is yes. The end of input is no.
  func confirm(_ question: String) -> Bool {
    progress.stop()
    try? StandardStream.error.write("\(question) [Y/n] ")
    return readLine().map { !$0.trimmed.lowercased().hasPrefix("n") } ?? false
  }
}
