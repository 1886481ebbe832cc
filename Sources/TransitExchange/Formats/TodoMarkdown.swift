import Markdown
import TransitKit
import UnicodeText

/// A `TODO.md`: each outermost task-list item is a task, and what is nested in it is its description.
enum TodoMarkdown {
  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    let headings = try parsing(source) { () throws(MarkdownLimit) in try Heading.all(in: source.bytes) }
    let items = try parsing(source) { () throws(MarkdownLimit) in
      try ChecklistItem.read(from: withPlainBoxes(source.bytes))
    }
    var translation = Translation(of: source)
    let title = title(among: headings)
    translation.project = title
    var outline = Outline(ahead: title == nil ? headings[...] : headings.dropFirst())
    var importedLines = Set(headings.map(\.line))
    for item in outermost(items) {
      let place = source.place(line: item.line + 1)
      guard item.range.count <= Limits.importedValueBytes else { throw .tooLong("This item", at: place) }
      let path = outline.headings(above: item.line)
      let nested = String(decoding: source.bytes[item.range], as: UTF8.self).lines.dropFirst()
      // The item's last line end leaves an empty line that is not part of it.
      let nestedCount = nested.last == "" ? nested.count - 1 : nested.count
      importedLines.formUnion(item.line...item.line + nestedCount)

      var record = record(of: item, nested: nested, under: path, titled: title, at: place)
      let mark = source.bytes[item.markOffset]
      if let status = otherMarks[mark] {
        record.status = "[\(Unicode.Scalar(mark))]"
        record.statusMeaning = status
      }
      let headingSize = path.reduce(title?.utf8.count ?? 0) { $0 + $1.utf8.count }
      try translation.countText(ofSize: headingSize, at: place)
      try translation.add(record)
    }
    guard !translation.records.isEmpty else {
      throw .refusal(
        at: source.place(line: 1), "There is no task-list item in it.", fix: "Write each task like `- [ ] Its name`.")
    }
    if let warning = try warning(aboutLinesOutside: importedLines, in: source) { translation.warnings.append(warning) }
    return translation
  }

  static func hasItems(_ source: ImportSource) throws(TransitError) -> Bool {
    guard ChecklistItem.mayBe(in: source.bytes) else { return false }
    return try parsing(source) { () throws(MarkdownLimit) in try !ChecklistItem.read(from: source.bytes).isEmpty }
  }

  /// Runs `parse` on the source, if there is memory for that.
  private static func parsing<Value>(_ source: ImportSource, _ parse: () throws(MarkdownLimit) -> Value)
    throws(TransitError) -> Value
  {
    // cmark's buffers grow by half at a time, and it holds a long line three times over.
    let blocks = min(source.bytes.count / 2, MarkdownLimit.mostLines)
    try source.memory.require(2 * source.memoryForText + blocks * MemoryBudget.Cost.markdownBlock, for: source.name)
    do {
      return try parse()
    } catch {
      throw .refusal(at: source.name, "This Markdown \(error).", fix: "Split it up, or take that part out.")
    }
  }

  // MARK: The document

  /// Follows the headings down the document.
  private struct Outline {
    private var ahead: ArraySlice<Heading>
    private var path: [Heading] = []

    init(ahead: ArraySlice<Heading>) { self.ahead = ahead }

    /// The headings that a line stands under, outermost first. Lines must be asked about in order.
    mutating func headings(above line: Int) -> [String] {
      while let heading = ahead.first, heading.line < line {
        ahead.removeFirst()
        path.removeAll { $0.level >= heading.level }
        path.append(heading)
      }
      return path.map(\.text)
    }
  }

  /// A single top heading names the list, unless it is a status such as "TODO".
  private static func title(among headings: [Heading]) -> String? {
    guard let first = headings.first, first.level == 1 else { return nil }
    guard headings.count(where: { $0.level == 1 }) == 1 else { return nil }
    return Vocabulary.status(for: first.text) == nil ? first.text : nil
  }

  private static func outermost(_ items: [ChecklistItem]) -> [ChecklistItem] {
    var outermost: [ChecklistItem] = []
    for item in items {
      if let previous = outermost.last, item.range.lowerBound < previous.range.upperBound { continue }
      outermost.append(item)
    }
    return outermost
  }

  /// Tells of the lines with words that are in no task. `importedLines` counts from 0.
  private static func warning(aboutLinesOutside importedLines: Set<Int>, in source: ImportSource) throws(TransitError)
    -> String?
  {
    var numbers: [Int] = []
    try source.forEachLine { line, number in
      if !importedLines.contains(number - 1), !line.bareWord.isEmpty { numbers.append(number) }
    }
    guard let first = numbers.first else { return nil }
    let place = source.place(line: first)
    return "\(numbers.count.counting("line")) outside any task-list item stayed behind, from \(place) on."
  }

  // MARK: Boxes

  /// The marks that note-taking programs add to GitHub's two, with what they mean.
  private static let otherMarks: [UInt8: Status] = [
    UInt8(ascii: "/"): .inProgress, UInt8(ascii: "~"): .inProgress, UInt8(ascii: "-"): .abandoned,
    UInt8(ascii: ">"): .idea, UInt8(ascii: "!"): .idea, UInt8(ascii: "?"): .idea,
  ]

  /// Empties the boxes that have one of the other marks, so that the Markdown parser takes them for boxes.
  private static func withPlainBoxes(_ bytes: [UInt8]) -> [UInt8] {
    var plain = bytes
    for index in bytes.indices.dropFirst().dropLast() {
      let isInBrackets = bytes[index - 1] == InputByte.openingBracket && bytes[index + 1] == InputByte.closingBracket
      guard isInBrackets, otherMarks[bytes[index]] != nil else { continue }
      // Brackets further on are part of an item's text, which must stay as it is.
      if followsListMarker(index - 1, in: bytes) { plain[index] = InputByte.space }
    }
    return plain
  }

  private static func followsListMarker(_ index: Int, in bytes: [UInt8]) -> Bool {
    // Looking back only so far keeps a long line of brackets from taking quadratic time.
    let before = bytes[..<index].suffix(100).reversed().prefix { $0 != InputByte.lineFeed }
    return before.allSatisfy(" \t-*+.)0123456789".utf8.contains)
  }

  // MARK: One item

  private static func record(
    of item: ChecklistItem, nested: ArraySlice<Substring>, under headings: [String], titled title: String?,
    at place: String
  ) -> SourceRecord {
    var record = SourceRecord(place: place)
    let (name, tags) = separatingTags(from: item.text)
    record.name = name
    record.tags = tags
    record.description = unindented(nested)

    // A heading such as "In progress" is a status, and an item may move between those. Any other is a topic.
    let topics = headings.filter { status(ofHeading: $0) == nil }
    let statusHeading = headings.last { status(ofHeading: $0) != nil }
    let headingMeaning = statusHeading.flatMap(status(ofHeading:)) ?? .idea
    if item.isChecked, headingMeaning != .abandoned {
      record.status = "checked"
      record.statusMeaning = .done
    } else {
      record.status = statusHeading ?? topics.last ?? "unchecked"
      // An empty box is not done, even under "Done when".
      record.statusMeaning = headingMeaning == .done ? .idea : headingMeaning
    }
    record.keep("section", topics.joined(separator: " / "))
    record.identify(byText: [record.name, title ?? ""] + topics)
    return record
  }

  /// Headings that are statuses on a board. In a list of things to do, they say what the items are about.
  private static let topicHeadings = ["testing", "qa", "design", "spec", "specification", "plan", "review"]

  private static func status(ofHeading heading: String) -> Status? {
    topicHeadings.contains(heading.bareWord) ? nil : Vocabulary.status(for: heading)
  }

  /// Takes the `#tags` off the end of an item's text.
  private static func separatingTags(from text: String) -> (name: String, tags: [String]) {
    var name = text[...]
    var tags: [String] = []
    while let space = name.utf8.lastIndex(of: InputByte.space) {
      let word = name[space...].dropFirst()
      let tag = word.dropFirst()
      guard word.first == "#", tag.first?.isLetter == true else { break }
      tags.append(String(tag))
      name = name[..<space]
    }
    return (name.trimmed, tags.reversed())
  }

  /// Joins lines without the indentation that they share, and without blank lines at either end.
  private static func unindented(_ lines: ArraySlice<Substring>) -> String {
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
