import Terminal
import Testing

@Suite struct LineTests {
  @Test(arguments: [("abc", 3), ("日本語", 6), ("e\u{301}", 1), ("🚀", 2), ("👩‍💻", 2), ("⚠", 1), ("⚠\u{FE0F}", 2), ("🇳🇴", 2)])
  func width(text: String, cells: Int) { #expect(Line(text).width == cells) }

  @Test func controlCharactersNeverReachTheTerminal() {
    let line = Line("a\u{1B}[2J\u{07}\r\nb\u{9B}\u{202E}c")
    #expect(line.rendered(for: Palette(.trueColor)) == "a␛[2J␇␍ b\u{FFFD}\u{FFFD}c")
  }

  @Test func truncatingNeverSplitsAWideCharacter() {
    #expect(Line("日本語です").truncated(to: 6).plainText == "日本…")
    #expect(Line("short").truncated(to: 5) == Line("short"))
    #expect(Line("short").truncated(to: 0).isEmpty)
  }

  @Test func wrappingPrefersSpaces() {
    let lines = Line("one two three abcdefghij").wrapped(to: 7)
    #expect(lines.map(\.plainText) == ["one two", "three", "abcdefg", "hij"])
    #expect(Line("日本").wrapped(to: 1).count == 2)
  }

  @Test func aStyleUsesOnlyWhatTheTerminalHas() {
    let line = Line("x", Style(.rgb(0xFF8800), bold: true))
    #expect(line.rendered(for: Palette(.trueColor)) == "\u{1B}[1;38;2;255;136;0mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.twoFiftySix)) == "\u{1B}[1;38;5;208mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.sixteen)) == "\u{1B}[1;33mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.monochrome)) == "\u{1B}[1mx\u{1B}[0m")
    #expect(line.rendered(for: Palette(.none)) == "x")
  }
}
