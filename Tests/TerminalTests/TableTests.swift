import Terminal
import Testing
import UnicodeText

@Suite struct TableTests {
  @Test func tablesLeaveOutEmptyColumnsAndFit() {
    let table = Table(
      columns: [.init("N"), .init("Empty"), .init("Name", .shrinks(to: 8)), .init("Extra", .drops(rank: 0))],
      rows: [["1", "", "日本語の名前です", "more"], ["22", "", "plain", ""]])
    func text(fitting width: Int?) -> [String] { table.lines(fitting: width, withHeader: true).map(\.plainText) }
    #expect(text(fitting: nil) == ["N   Name              Extra", "1   日本語の名前です  more", "22  plain"])
    #expect(text(fitting: 14) == ["N   Name", "1   日本語の…", "22  plain"])
    for width in 1...30 { #expect(text(fitting: width).allSatisfy { $0.displayWidth <= width }) }
  }

  @Test func oneHugeCellStaysWholeAndDoesNotPadTheOtherRows() {
    let huge = String(repeating: "w", count: 50_000)
    let table = Table(columns: [.init(""), .init("")], rows: [[Line(huge), "x"], ["a", "y"]])
    #expect(table.lines(fitting: nil, withHeader: false).map(\.width) == [50_003, 1003])
  }
}
