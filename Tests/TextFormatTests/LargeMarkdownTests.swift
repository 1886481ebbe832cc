import Markdown
import Testing

/// Large texts read as small ones do, and what would cost too much is shown as it was typed.
@Suite struct LargeMarkdownTests {
  private func texts(of markdown: String) -> [String] { Passage.all(in: markdown).map(\.text) }

  @Test(arguments: ["\n", "  \n", "\\\n", "\r\n"]) func aLongParagraphReadsAsItsLinesDo(lineEnd: String) {
    let line = "12:00:00 INFO [worker] request `GET /items` *finished* in 12 ms, see <https://example.com>"
    let areLinesJoined = Passage.all(in: line + lineEnd + line).count == 1
    let log = Array(repeating: line, count: 2000).joined(separator: lineEnd)
    let passages = Passage.all(in: log)
    #expect(passages.count == (areLinesJoined ? 1 : 2000))
    #expect(passages.flatMap(\.runs).count { $0.traits == .code } == 2000)

    let single = SafeHTML(markdown: line).text.dropFirst("<p>".count).dropLast("</p>".count)
    let allLines = Array(repeating: single, count: 2000).joined(separator: "<br>")
    #expect(SafeHTML(markdown: log).text == "<p>\(allLines)</p>")
  }

  @Test(arguments: ["www.a_", "![[]()", "<!--", "*a **a ", "a@b.c "])
  func aLineFullOfMarksStaysAsTypedAndItsNeighboursDoNot(unit: String) {
    let line = "x " + String(repeating: unit, count: 5000) + "x"
    let markdown = "**Before**\n\(line)\n**After**\n\n- [x] Done"
    #expect(texts(of: markdown) == ["Before", line, "After", "Done"])
    #expect(SafeHTML(markdown: markdown).text.contains("<br><strong>After</strong></p>"))
    #expect(ChecklistItem.all(in: markdown.utf8).map(\.text) == ["Done"])
  }

  /// Each `§` marks the place that is made long.
  @Test(arguments: [
    "[a]: /§", "[a]:\n/§", "[a]: /u '§'", "[a]:\n/u\n(x\n§\nx)", "> [a]:\n> /u\n> \"x\\\"\n> §\"", "- [\na\n]: /§",
    "[b]: /u\n[a]: <§>",
  ])
  func aLongDefinitionIsNotCopiedWithoutEnd(definition: String) {
    let long = definition.replacing("§", with: String(repeating: "u", count: 50_000))
    let html = SafeHTML(markdown: long + String(repeating: "\n\n[a]", count: 1000)).text
    #expect(html.contains("<p>a</p>"))
    #expect(html.hasSuffix("<p>[a]</p>"))
  }

  @Test func mailAddressesAreLinkedUnlessOneLineHasHundreds() {
    let lines = String(repeating: "Sent to ann@example.com\n", count: 2000)
    #expect(SafeHTML(markdown: lines).text.ranges(of: "mailto:").count == 2000)
    #expect(!SafeHTML(markdown: String(repeating: "a@b.cc ", count: 500)).text.contains("mailto:"))
  }

  @Test func ordinaryDefinitionsAllWork() {
    let uses = (1...2000).map { "- Fixed in [\($0)]\n" }.joined()
    let definitions = (1...2000).map { "[\($0)]: https://example.com/pull/\($0) \"A change\"" }.joined(separator: "\n")
    #expect(SafeHTML(markdown: uses + "\n" + definitions).text.ranges(of: "<a href").count == 2000)
  }

  @Test func aLongChecklistIsReadWhole() throws {
    let lines = (1...20_000).map { number in
      number.isMultiple(of: 2) ? "- [x] Item \(number)\n" : "- [ ] Item \(number)\n"
    }
    let markdown = lines.joined()
    let items = try ChecklistItem.read(from: Array(markdown.utf8))
    #expect(items.count == 20_000)
    #expect(items.count(where: \.isChecked) == 10_000)
    #expect(Passage.all(in: markdown).last?.marker == .checkbox(index: 19_999, isChecked: true))
  }

  @Test(arguments: ["- ", "> ", "1. "]) func nestingHasALimit(marker: String) throws {
    let deepest = String(repeating: marker, count: 199) + "- [ ] x"
    #expect(try ChecklistItem.read(from: Array(deepest.utf8)).map(\.text) == ["x"])

    let tooDeep = marker + deepest
    #expect(throws: MarkdownLimit.nesting) { try ChecklistItem.read(from: Array(tooDeep.utf8)) }
    #expect(texts(of: tooDeep).last == tooDeep)
    #expect(texts(of: tooDeep)[0].contains("more than 200 deep"))
    #expect(SafeHTML(markdown: tooDeep + " <b>").text.hasSuffix("[ ] x &#60;b&#62;</pre>"))

    let fenced = "```\n\(tooDeep)\n```\n- [ ] After"
    #expect(try ChecklistItem.read(from: Array(fenced.utf8)).map(\.text) == ["After"])
  }

  @Test func lengthHasALimit() {
    let markers = String(repeating: ">", count: 1_000_000) + "- [ ] x"
    #expect(throws: MarkdownLimit.length) { try ChecklistItem.read(from: Array(markers.utf8)) }
    let deepBlankLines = String(repeating: "- ", count: 200) + "[ ] x" + String(repeating: "\n", count: 40_000)
    #expect(throws: MarkdownLimit.length) { try ChecklistItem.read(from: Array(deepBlankLines.utf8)) }
  }

  @Test func aTableThatWouldBeFilledWithEmptyCellsIsAParagraph() {
    func table(columns: Int, row: String) -> String {
      let head = String(repeating: "|a", count: columns) + "\n" + String(repeating: "|-", count: columns) + "\n"
      return SafeHTML(markdown: head + String(repeating: row, count: 2000)).text
    }
    #expect(table(columns: 3, row: "|a|b|c|\n").ranges(of: "<td>").count == 6000)
    #expect(table(columns: 150, row: "a\n").hasPrefix("<p>|a|a"))
    #expect(table(columns: 5000, row: "").hasPrefix("<p>|a|a"))
  }

  @Test func oneWideCellDoesNotPadThousandsOfRows() {
    let wide = String(repeating: "w", count: 900)
    #expect(texts(of: "|\(wide)|b|\n|-|-|\n" + String(repeating: "|a|b|\n", count: 5000)).last == "a  b")
  }

  @Test(arguments: ["\u{FEFF}- [x] a", "- [x] a\r", "\r\r- [x] a\r\n\r"])
  func theBoxIsFoundHoweverLinesEnd(text: String) {
    let bytes = Array(text.utf8)
    #expect(ChecklistItem.all(in: bytes).map { bytes[$0.markOffset] } == [UInt8(ascii: "x")])
  }
}
