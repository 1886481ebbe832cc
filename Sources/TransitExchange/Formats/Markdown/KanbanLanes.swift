import Markdown
import UnicodeText

/// What a board of Obsidian Kanban says about its lanes, each of which is a heading.
struct KanbanLanes {
  /// The lines of the headings whose lanes tick their cards.
  private(set) var completing: Set<Int> = []
  /// The line from which on the cards are archived.
  private(set) var archiveStart = Int.max
  /// The lines that are the plugin's own.
  private(set) var ownLines: Set<Int> = []

  /// Nil unless the frontmatter says that this is such a board.
  init?(_ lines: [Substring], headings: [Heading]) {
    guard lines.first?.trimmed == "---", let end = lines.dropFirst().firstIndex(where: { $0.trimmed == "---" }),
      lines[..<end].contains(where: { $0.hasPrefix("kanban-plugin:") })
    else { return nil }
    ownLines = Set(0...end)
    if let settings = lines.lastIndex(where: { $0.hasPrefix("%% kanban:settings") }) {
      ownLines.formUnion(settings..<lines.count)
    }
    // The plugin translates "Complete" and "Archive", so their places have to tell.
    for heading in headings where heading.line > end && heading.line < lines.count {
      if let next = lines[(heading.line + 1)...].firstIndex(where: { !$0.isBlank }), Self.isBold(lines[next]) {
        completing.insert(heading.line)
        ownLines.insert(next)
      }
      if lines[..<heading.line].last(where: { !$0.isBlank })?.trimmed == "***" {
        archiveStart = min(archiveStart, heading.line)
      }
    }
  }

  private static func isBold(_ line: Substring) -> Bool {
    let text = line.trimmed
    return text.count > 4 && text.hasPrefix("**") && text.hasSuffix("**")
  }
}
