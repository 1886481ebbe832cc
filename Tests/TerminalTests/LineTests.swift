import Terminal
import Testing
import UnicodeText

@Suite struct LineTests {
  @Test(arguments: [("abc", 3), ("日本語", 6), ("e\u{301}", 1), ("🚀", 2), ("👩‍💻", 2), ("⚠", 1), ("⚠\u{FE0F}", 2), ("🇳🇴", 2)])
  func width(text: String, cells: Int) { #expect(Line(text).width == cells) }

  @Test func controlCharactersNeverReachTheTerminal() {
    let line = Line("a\u{1B}[2J\u{07}\r\nb\u{9B}\u{202E}c")
    #expect(line.rendered(for: Palette(.trueColor)) == "a␛[2J␇␍ b\u{FFFD}\u{FFFD}c")
  }

  @Test func truncatingNeverSplitsAWideCharacter() {
    #expect(Line("日本語です").truncated(to: 6).rendered(for: Palette(.none)) == "日本…")
    #expect(Line("short").truncated(to: 5) == Line("short"))
    #expect(Line("short").truncated(to: 0).isEmpty)
  }

  @Test func wrappingPrefersSpaces() {
    #expect(
      Line("one two three abcdefghij").wrapped(to: 7).map { $0.rendered(for: Palette(.none)) } == [
        "one two", "three", "abcdefg", "hij",
      ])
    #expect(Line("日本").wrapped(to: 1).count == 2)
  }

  @Test func colorsDegrade() {
    let line = Line("x", Style(.rgb(0xFF8800), bold: true))
    #expect(line.rendered(for: Palette(.trueColor)) == "\u{1B}[1;38;2;255;136;0mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.twoFiftySix)) == "\u{1B}[1;38;5;208mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.sixteen)) == "\u{1B}[1;33mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.none)) == "x")
  }

  @Test func tablesLeaveOutEmptyColumnsAndFit() {
    let table = Table(
      columns: [.init("N"), .init("Empty"), .init("Name", .shrinks(to: 8)), .init("Extra", .drops(rank: 0))],
      rows: [["1", "", "日本語の名前です", "more"], ["22", "", "plain", ""]])
    func text(_ width: Int?) -> [String] {
      table.lines(fitting: width, withHeader: true).map { $0.rendered(for: Palette(.none)) }
    }
    #expect(text(nil) == ["N   Name              Extra", "1   日本語の名前です  more", "22  plain"])
    #expect(text(14) == ["N   Name", "1   日本語の…", "22  plain"])
    for width in 1...30 { #expect(text(width).allSatisfy { $0.displayWidth <= width }) }
  }
}

@Suite struct WideTableTests {
  @Test func oneHugeCellStaysWholeAndDoesNotPadTheOtherRows() {
    let huge = String(repeating: "w", count: 50_000)
    let table = Table(columns: [.init(""), .init("")], rows: [[Line(huge), "x"], ["a", "y"]])
    #expect(table.lines(fitting: nil, withHeader: false).map(\.width) == [50_003, 1003])
  }
}
