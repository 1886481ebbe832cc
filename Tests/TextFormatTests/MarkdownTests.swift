import Markdown
import Testing

@Suite struct MarkdownTests {
  @Test(arguments: [
    ("", "- [ ] new\n"), ("Text", "Text\n\n- [ ] new\n"),
    ("* [x] a\n  * [ ] b\n\nAfter\n", "* [x] a\n  * [ ] b\n* [ ] new\n\nAfter\n"),
    ("1. [ ] a\n   more", "1. [ ] a\n   more\n1. [ ] new\n"),
    ("```\n- [ ] code\n", nil),
  ])
  func anItemIsAddedToTheChecklistThatIsThere(before: String, after: String?) throws {
    let added = try ChecklistItem.adding(["new"], to: Array(before.utf8), lineEnd: Array("\n".utf8))
    let expected = after.map { Array($0.utf8) }
    #expect(added == expected)
  }

  @Test func htmlHasNoTagOrLinkThatTheAuthorChose() {
    let markdown =
      "<script>x</script>\n\n<b onclick=x>a</b> [b](javascript:x) [c](JaVa&#115;cript:x) ![d](https://example.com/\"e)"
    #expect(
      SafeHTML(markdown: markdown).text
        == "<pre>&#60;script&#62;x&#60;/script&#62;\n</pre><p>&#60;b onclick=x&#62;a&#60;/b&#62; b c "
        + "<a href=\"https://example.com/&#34;e\" target=\"_blank\" rel=\"noopener noreferrer\">Image: d</a></p>")
  }

  @Test func htmlHasTablesAndBoxes() {
    let html = SafeHTML(markdown: "| a |\n|---|\n| ~~b~~ |\n\n- [ ] mentions [x]\n- [x] **done**").text
    #expect(html.contains("<th>a</th></tr><tr><td><del>b</del>"))
    #expect(html.contains("disabled> mentions [x]"))
    #expect(html.contains("checked> <strong>"))
  }

  @Test func wrappedLinesAreJoinedAndShortOnesAreNot() {
    let long = String(repeating: "word ", count: 14) + "end"
    #expect(Passage.all(in: "\(long)\nshort\nnext").map(\.text) == ["\(long) short", "next"])
  }

  @Test func aTableIsAlignedAndStruckTextMarked() {
    let rows = Passage.all(in: "| Key | Value |\n|---|---|\n| 日本語です | ~~old~~ |\n| | x |\n")
    #expect(rows.map(\.text) == ["Key         Value", "日本語です  old", "            x"])
    #expect(rows[0].runs[0].traits == [.strong])
    #expect(rows[1].runs.last?.traits == [.struck])
  }
}
