/// Whether cmark can read a text's tables in time and memory in proportion to it.
///
/// cmark reads a whole paragraph again for each line that could be a table's rule, takes quadratic time over the cells
/// of a row, and fills short rows with empty cells.
enum TableCost {
  private static let mostColumns = 200
  private static let mostCells = 500_000

  /// Every stretch between blank lines is taken for a paragraph, so this errs towards false.
  static func isAffordable(in bytes: [UInt8]) -> Bool {
    var rereadingLeft = 4 * bytes.count + (1 << 20)
    var cellsLeft = min(mostCells, 4 * bytes.count)
    var stretch = Stretch()
    for range in SourceLines(bytes) {
      let line = bytes[range]
      if line.isBlankLine {
        stretch = Stretch()
        continue
      }
      let cells = line.count { $0 == UInt8(ascii: "|") } + 1
      stretch.bytes += line.count
      stretch.widestLine = max(stretch.widestLine, cells)
      if mayBeRule(line) {
        rereadingLeft -= stretch.bytes
        stretch.columns = max(stretch.columns, cells)
      }
      guard stretch.columns > 0 else { continue }
      cellsLeft -= stretch.columns
      // The bars at both ends of a row look like two more cells.
      if rereadingLeft < 0 || cellsLeft < 0 || stretch.widestLine > mostColumns + 2 { return false }
    }
    return true
  }

  private struct Stretch {
    var bytes = 0
    var widestLine = 0
    /// Zero until there has been a rule.
    var columns = 0
  }

  /// `|---|:-:|`, perhaps in a quote.
  private static func mayBeRule(_ line: ArraySlice<UInt8>) -> Bool {
    let hasOnlyRuleMarks = line.allSatisfy { $0.isWhitespace || "|-:>".utf8.contains($0) }
    return hasOnlyRuleMarks && line.contains(UInt8(ascii: "-"))
  }
}
