import Markdown
import Terminal
import TransitKit

/// Release notes.
struct ChangelogPage {
  let changelog: Changelog

  /// In the order in which a reader of release notes cares about them. Nil is a type that cannot be read.
  private static let sections: [(type: TaskType?, title: String)] = [
    (.feature, "Features"), (.bug, "Bug fixes"), (.documentation, "Documentation"), (.research, "Research"),
    (.chore, "Chores"), (nil, "Other"),
  ]

  var markdown: [Line] {
    var blocks = [[Line("## " + title.escapedForMarkdown, .bold)]]
    if changelog.tasks.isEmpty { blocks.append(["No task was finished."]) }
    for (type, title) in Self.sections {
      let tasks = changelog.tasks.filter { $0.type == type }
      guard !tasks.isEmpty else { continue }
      blocks.append([Line("### " + title, .bold)])
      blocks.append(tasks.map { Line("- " + $0.name.escapedForListItem) + Line(" (\($0.label))", .dim) })
    }
    return Line.stacking(blocks)
  }

  private var title: String {
    switch (changelog.from, changelog.to) {
    case (let from?, let to?): "Changes from \(from) to \(to)"
    case (let from?, nil): "Changes since \(from)"
    case (nil, let to?): "Changes up to \(to)"
    case (nil, nil): "Changes"
    }
  }
}

extension String {
  /// The same as `escapedForMarkdown`, for the start of an item, where `#`, `-` and `1.` would open a block.
  fileprivate var escapedForListItem: String {
    var text = escapedForMarkdown
    guard let mark = text.firstIndex(where: { !$0.isNumber }) else { return text }
    let openers = mark == text.startIndex ? "#-+" : ".)"
    let isFollowedBySpace = text[mark...].drop { $0 == text[mark] }.first?.isWhitespace != false
    if openers.contains(text[mark]), isFollowedBySpace { text.insert("\\", at: mark) }
    return text
  }
}
