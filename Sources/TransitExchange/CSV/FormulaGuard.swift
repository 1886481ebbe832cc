/// The apostrophe that keeps a spreadsheet from running a cell as a formula.
///
/// An export adds it and an import removes it, so that every cell comes back as it was.
enum FormulaGuard {
  static func adding(to cell: String) -> String { startsLikeFormula(cell.utf8) ? "'" + cell : cell }

  static func removing(from cell: [UInt8]) -> ArraySlice<UInt8> {
    let isGuarded = cell.first == InputByte.apostrophe && startsLikeFormula(cell)
    return isGuarded ? cell.dropFirst() : cell[...]
  }

  /// Looks past any apostrophes, so that a cell that has its own is not mistaken for a guarded one.
  private static func startsLikeFormula(_ cell: some Collection<UInt8>) -> Bool {
    guard let first = cell.first(where: { !"' \n".utf8.contains($0) }) else { return false }
    return "=+-@\t\r".utf8.contains(first)
  }
}
