import Markdown
import Platform
import TransitKit
import UnicodeText

/// A `TODO.md`, a plan or a board: each outermost task-list item is a task, and what is nested in it is its description.
struct TodoMarkdown {
  private let list: MarkdownList
  private let lanes: KanbanLanes?
  /// The folder of a plan that is in `.kiro/specs/`.
  private let kiroSpec: String?
  private let isKiro: Bool
  /// The numbers that the tasks of a Kiro plan start with.
  private let kiroNumbers: Set<String>
  private let zone: Zone

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    let markdown = try TodoMarkdown(source, zone: zone)
    let list = markdown.list
    guard !list.items.isEmpty else {
      throw .refusal(
        at: source.place(line: 1), "There is no task-list item in it.", fix: "Write each task like `- [ ] Its name`.")
    }
    var translation = Translation(of: source)
    translation.project = markdown.kiroSpec ?? list.title
    for item in list.items {
      let place = source.place(line: item.lines.lowerBound + 1)
      let headingSize = item.headings.reduce(list.title?.utf8.count ?? 0) { $0 + $1.text.utf8.count }
      try translation.countText(ofSize: headingSize, at: place)
      try translation.add(markdown.record(of: item, at: place))
    }
    translation.linkScheme = LinkScheme(reach: .input) {
      ForeignLinks(ids: $0.kept("sourceId"), parents: $0.kept("parent"), blockers: $0.kept("dependencies"))
    }
    if let warning = markdown.warningOfOtherLines(in: source) { translation.warnings.append(warning) }
    return translation
  }

  private init(_ source: ImportSource, zone: Zone) throws(TransitError) {
    list = try MarkdownList(source)
    lanes = KanbanLanes(list.lines, headings: list.headings)
    let folder = source.path?.resolved.parent
    kiroSpec = folder?.parent.parent.name == ".kiro" ? folder?.name : nil
    let hasKiroTitle =
      list.title?.hasPrefix("Implementation Plan") == true && list.items.first?.text.first?.isNumber == true
    isKiro = kiroSpec != nil || hasKiroTitle || list.lines.contains { $0.contains("_Requirements: ") }
    kiroNumbers = isKiro ? Set(list.items.compactMap(Self.number)) : []
    self.zone = zone
  }

  private static func number(of item: MarkdownList.Item) -> String? {
    let number = item.text.prefix(20).prefix { $0.isNumber || $0 == "." }.droppingAtEnd { $0 == "." }
    return number.isEmpty ? nil : String(number)
  }

  /// Tells of the lines with words that are in no task.
  private func warningOfOtherLines(in source: ImportSource) -> String? {
    var used = Set(list.headings.map(\.line)).union(lanes?.ownLines ?? [])
    for item in list.items { used.formUnion(item.lines) }
    let others = list.lines.indices.filter { !used.contains($0) && !String(list.lines[$0]).bareWord.isEmpty }
    guard let first = others.first else { return nil }
    return
      "\(others.count.counting("line")) outside any task-list item stayed behind, from \(source.place(line: first + 1)) on."
  }

  // MARK: One item

  private func record(of item: MarkdownList.Item, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    // Obsidian Kanban writes a card's line ends in this way.
    ItemText.read(lanes == nil ? item.text : item.text.replacing("<br>", with: "\n"), into: &record, zone: zone)
    let nested = item.lines.dropFirst().map { list.boxes[$0]?.checklistLine(inKiro: isKiro)?[...] ?? list.lines[$0] }
    record.description = Self.unindented(nested)
    if item.box?.isOptional == true { record.tags.append("optional") }
    readStatus(of: item, into: &record)

    // A heading such as "In progress" is a status, and an item may move between those. Any other is a topic.
    let topics = Self.topics(above: item)
    record.keep("section", topics.joined(separator: " / "))
    record.identify(byText: [ItemText.separatingTags(from: item.text).name, list.title ?? ""] + topics)
    record.plan = kiroSpec
    if let number = Self.number(of: item), kiroNumbers.contains(number) {
      // A sub-task that is not indented is a task of its own.
      let parent = number.split(separator: ".").dropLast().joined(separator: ".")
      record.keep("id", number)
      if kiroNumbers.contains(parent) { record.keep("parent", parent) }
    }
    // spec-kit gives each user story a priority in its heading.
    let storyPriority = topics.lazy.compactMap { $0.suffix(200).firstMatch(of: /\(Priority: (P\d)\)/)?.1 }.last
    if record.texts[TaskField.priority.key] == nil { record.readPriority(storyPriority.map(String.init)) }
    return record
  }

  private func readStatus(of item: MarkdownList.Item, into record: inout SourceRecord) {
    let statusHeading = item.headings.last { Self.status(ofHeading: $0.text, by: Vocabulary.status) != nil }?.text
    let headingMeaning = statusHeading.flatMap(Vocabulary.status)
    record.isArchived = item.lines.lowerBound > lanes?.archiveStart ?? .max
    if let box = item.box, box.hasOtherMark {
      record.status = "[\(box.mark)]"
      record.statusMeaning = box.meaning(inKiro: isKiro)
    } else if item.isTicked, headingMeaning != .abandoned {
      record.status = "checked"
      record.statusMeaning = .done
    } else if let lanes, let lane = item.headings.last {
      // Its name is looked up like that of any other board's list.
      record.status = lane.text
      if lanes.completing.contains(lane.line), headingMeaning != .abandoned { record.statusMeaning = .done }
    } else {
      record.status = statusHeading ?? item.headings.last?.text ?? "unchecked"
      record.statusMeaning = headingMeaning ?? .idea
      // An empty box is not done, even under "Done when".
      if headingMeaning == .done {
        record.statusMeaning = .idea
        record.noteUnmapped("the heading of an empty box", record.status)
      }
    }
  }

  /// Headings that are statuses on a board. In a list of things to do, they say what the items are about.
  private static let topicHeadings = ["testing", "qa", "design", "spec", "specification", "plan", "review"]

  private static func status(ofHeading heading: String, by lookUp: (String) -> Status?) -> Status? {
    topicHeadings.contains(heading.bareWord) ? nil : lookUp(heading)
  }

  /// These are part of a task's identity.
  private static func topics(above item: MarkdownList.Item) -> [String] {
    item.headings.map(\.text).filter { status(ofHeading: $0, by: Vocabulary.firstKnownStatus) == nil }
  }

  /// Joins lines without the indentation that they share, and without blank lines at either end.
  private static func unindented(_ lines: [Substring]) -> String {
    let expanded = lines.map(expandingLeadingTabs)
    let margin = expanded.filter { !$0.isBlank }.map(indentation(of:)).min() ?? 0
    let shifted = expanded.map { $0.dropFirst(margin) }
    return shifted.droppingAtBothEnds(while: \.isBlank).joined(separator: "\n")
  }

  private static func expandingLeadingTabs(_ line: Substring) -> String {
    let tabs = line.prefix { $0 == "\t" }
    return String(repeating: "    ", count: tabs.count) + line[tabs.endIndex...]
  }

  private static func indentation(of line: String) -> Int { line.prefix { $0 == " " }.count }
}
