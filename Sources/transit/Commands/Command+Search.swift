import Platform
import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let search = Command(
    name: "search", group: .tasks, summary: "Find tasks by their words", operands: [Operand("WORD", count: .many)],
    options: Filter.all,
    examples: ["search login redirect", "search cafe --status done --project Web"],
    details:
      "Every word must be in a task's name, description, tags, metadata or comments. Case and accents do not count, and "
      + "closed tasks are searched too. Matches of the name come first; the others show their matching line."
  ) { invocation, session in
    let tracker = try session.tracker("Searching")
    let text = invocation.operands.joined(separator: " ")
    let (matches, problems) = try tracker.search(text, among: TaskQuery(invocation, in: tracker, includingClosed: true))
    session.console.warn(of: problems)
    try session.longResult(JSON(matches.map(\.task)), from: tracker) {
      if matches.isEmpty { session.console.note(Line("No task matches \(text.quoted).", .dim)) }
      return lines(of: matches, words: SearchText.words(in: text), width: session.width)
    }
  }

  /// On a terminal the matching line goes below its task. Piped, it follows on the same line.
  private static func lines(of matches: [SearchMatch], words: [SearchText], width: Int?) -> [Line] {
    let rows = matches.parallelMap { match in
      let task = match.task
      let name =
        width == nil
        ? Line(joining: [task.flaggedNameLine, Line(match.line ?? "", .dim)], separator: "  │ ")
        : Line(joining: [task.flagLine, marking(words, in: task.name, task.nameLine.firstStyle)])
      return [task.numberLine, task.statusLine, task.project?.line ?? Line(), name]
    }
    let columns: [Table.Column] = [.init(""), .init(""), .init("", .drops(rank: 0)), .init("", .shrinks(to: 28))]
    let table = Table(columns: columns, rows: rows).lines(fitting: width, withHeader: false)
    guard let width else { return table }
    return zip(table, matches).flatMap { row, match in
      [row]
        + (match.line.map {
          [
            (Line("  │ ", .dim) + marking(words, in: excerpt(of: $0, words: words, width: width - 4), .dim)).truncated(
              to: width)
          ]
        } ?? [])
    }
  }

  private static func marking(_ words: [SearchText], in text: String, _ style: Style) -> Line {
    Line(
      joining: text.split(separator: " ").map {
        Line(String($0), words.contains(where: SearchText(String($0)).contains) ? Style(.yellow, bold: true) : style)
      })
  }

  /// As much of a line as fits, starting a few words before its first match if that would be cut off.
  private static func excerpt(of line: String, words: [SearchText], width: Int) -> String {
    let parts = line.split(separator: " ")
    let first = parts.firstIndex { words.contains(where: SearchText(String($0)).contains) } ?? 0
    let isFar = first > 3 && parts[...first].joined(separator: " ").displayWidth > width - 10
    return (isFar ? "… " : "") + parts.dropFirst(isFar ? first - 3 : 0).prefix(max(1, width)).joined(separator: " ")
  }
}
