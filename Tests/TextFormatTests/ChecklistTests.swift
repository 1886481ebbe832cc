import Markdown
import Testing

@Suite struct ChecklistTests {
  @Test func itemsAreFoundWhereMarkdownHasThem() {
    let items = ChecklistItem.all(
      in: """
        - [ ] mentions [x]
          * [X] nested 日本語
        - not an item
        - [link](url)

        ```
        - [ ] in a fence
        ```
        > 1. [x] quoted
        """.utf8)
    #expect(items.map(\.text) == ["mentions [x]", "nested 日本語", "quoted"])
    #expect(items.map(\.isChecked) == [false, true, true])
  }
}
