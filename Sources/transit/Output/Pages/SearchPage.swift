import Platform
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The tasks that a search found, each with the line that matched.
struct SearchPage {
  let matches: [SearchMatch]
  let words: [SearchText]

  /// On a terminal the matching line goes below its task. With no width, for a pipe, it follows on the same line.
  func lines(width: Int?) -> [Line] {
    guard let width else {
      return table(width: nil) { match in
        let name = Line(joining: [match.task.flaggedNameLine, match.task.versionLine], separator: "  ")
        return Line(joining: [name, Line(match.line ?? "", .dim)], separator: "  │ ")
      }
    }
    let rows = table(width: width) { match in
      let task = match.task
      return Line(joining: [
        task.flagLine, highlighted(task.name, otherwise: task.nameLine.firstStyle), task.versionLine,
      ])
    }
    let quotations = matches.parallelMap { quotation(from: $0, width: width) }
    var lines: [Line] = []
    for (row, quotation) in zip(rows, quotations) {
      lines.append(row)
      if let quotation { lines.append(quotation) }
    }
    return lines
  }

  private func table(width: Int?, lastCell: @Sendable (SearchMatch) -> Line) -> [Line] {
    let rows = matches.parallelMap { match in
      [match.task.numberLine, match.task.statusLine, match.task.project?.line ?? Line(), lastCell(match)]
    }
    let columns: [Table.Column] = [.init(""), .init(""), .init("", .drops(rank: 0)), .init("", .shrinks(to: 28))]
    return Table(columns: columns, rows: rows).lines(fitting: width, withHeader: false)
  }

  /// The matching line, to go below its task. It is nil if the name has every word.
  private func quotation(from match: SearchMatch, width: Int) -> Line? {
    guard let line = match.line else { return nil }
    let margin = Line("  │ ", .dim)
    let text = excerpt(of: line, width: width - margin.width)
    return (margin + highlighted(text, otherwise: .dim)).truncated(to: width)
  }

  private func isMatch(_ word: Substring) -> Bool { words.contains(where: SearchText(String(word)).contains) }

  private func highlighted(_ text: String, otherwise style: Style) -> Line {
    let highlight = Style(.yellow, bold: true)
    return Line(joining: text.split(separator: " ").map { Line(String($0), isMatch($0) ? highlight : style) })
  }

  /// A line from its start, or from a few words before its first match if that would be cut off.
  private func excerpt(of line: String, width: Int) -> String {
    let leadingWords = 3
    // No more words can show than there are cells.
    let mostWords = max(1, width)
    let parts = line.split(separator: " ")
    if let first = parts.firstIndex(where: isMatch), first > leadingWords {
      let isNearEdge = parts[...first].joined(separator: " ").displayWidth > width - 10
      if isNearEdge { return "… " + parts[(first - leadingWords)...].prefix(mostWords).joined(separator: " ") }
    }
    return parts.prefix(mostWords).joined(separator: " ")
  }
}
