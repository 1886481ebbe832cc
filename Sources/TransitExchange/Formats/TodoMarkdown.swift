import Markdown
import TransitKit
import UnicodeText

/// A `TODO.md`: each outermost task-list item is a task, and what is nested in it is its description.
enum TodoMarkdown {
  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    let all = try parsing(source) { () throws(MarkdownLimit) in try Heading.all(in: source.bytes) }
    let items = try parsing(source) { () throws(MarkdownLimit) in
      try ChecklistItem.read(from: withPlainBoxes(source.bytes))
    }
    var translation = Translation(of: source)
    var headings = all[...]
    var (path, end, covered) = ([Heading](), 0, Set(all.map(\.line)))
    // One top heading names the list, unless it is only "TODO".
    if let title = all.first, title.level == 1, all.count(where: { $0.level == 1 }) == 1,
      Vocabulary.status(for: title.text) == nil
    {
      translation.project = headings.removeFirst().text
    }
    for item in items where item.range.lowerBound >= end {
      guard item.range.count <= Limits.importedValueBytes else {
        throw .tooLong("This item", at: source.place(line: item.line + 1))
      }
      end = item.range.upperBound
      while let heading = headings.first, heading.line < item.line {
        path = path.filter { $0.level < heading.level } + [headings.removeFirst()]
      }
      let nested = String(decoding: source.bytes[item.range], as: UTF8.self).lines.dropFirst()
      covered.formUnion(item.line...item.line + nested.count - (nested.last == "" ? 1 : 0))
      var record = record(
        of: item, nested: nested, under: path.map(\.text), titled: translation.project,
        at: source.place(line: item.line + 1))
      if let (word, status) = otherMarks[source.bytes[item.markOffset]] {
        (record.status, record.statusMeaning) = (word, status)
      }
      let headingSize = path.reduce(translation.project?.utf8.count ?? 0) { $0 + $1.text.utf8.count }
      try translation.countText(ofSize: headingSize, at: record.place)
      try translation.add(record)
    }
    guard !translation.records.isEmpty else {
      throw .refusal(
        at: source.place(line: 1), "There is no task-list item in it.", fix: "Write each task like `- [ ] Its name`.")
    }
    var others: [Int] = []
    try source.forEachLine { line, number in
      if !covered.contains(number - 1), !line.bareWord.isEmpty { others.append(number) }
    }
    if let first = others.first {
      translation.warnings.append(
        "\(others.count.counting("line")) outside any task-list item stayed behind, from \(source.place(line: first)) on."
      )
    }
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

  /// Marks that note-taking programs add to GitHub's two.
  private static let otherMarks: [UInt8: (String, Status)] = [
    UInt8(ascii: "/"): ("[/]", .inProgress), UInt8(ascii: "~"): ("[~]", .inProgress),
    UInt8(ascii: "-"): ("[-]", .abandoned),
    UInt8(ascii: ">"): ("[>]", .idea), UInt8(ascii: "!"): ("[!]", .idea), UInt8(ascii: "?"): ("[?]", .idea),
  ]

  private static func withPlainBoxes(_ bytes: [UInt8]) -> [UInt8] {
    var plain = bytes
    for index in bytes.indices.dropFirst().dropLast()
    where bytes[index - 1] == UInt8(ascii: "[") && bytes[index + 1] == UInt8(ascii: "]")
      && otherMarks[bytes[index]] != nil
    {
      // Only where it follows a list's marker, so that an item's own text stays as it is.
      let before = bytes[..<(index - 1)].suffix(100).reversed().prefix { $0 != 0x0A }
      if before.allSatisfy(" \t-*+.)0123456789".utf8.contains) { plain[index] = 0x20 }
    }
    return plain
  }

  /// In a list of things to do, "Testing" and "Design" are what the items are about.
  private static func status(ofHeading heading: String) -> Status? {
    ["testing", "qa", "design", "spec", "specification", "plan", "review"].contains(heading.bareWord)
      ? nil : Vocabulary.status(for: heading)
  }

  private static func record(
    of item: ChecklistItem, nested: ArraySlice<Substring>, under headings: [String], titled title: String?,
    at place: String
  ) -> SourceRecord {
    var record = SourceRecord(place: place)
    var name = item.text[...]
    while let space = name.utf8.lastIndex(of: 0x20), case let word = name[space...].dropFirst(), word.first == "#",
      word.dropFirst().first?.isLetter == true
    {
      record.tags.append(String(word.dropFirst()))
      name = name[..<space]
    }
    record.tags.reverse()
    record.name = name.trimmed
    let indented = nested.map {
      String(repeating: "    ", count: $0.prefix { $0 == "\t" }.count) + $0.drop { $0 == "\t" }
    }
    let margin = indented.filter { !$0.isBlank }.map { $0.prefix { $0 == " " }.count }.min() ?? 0
    record.description = indented.map { $0.dropFirst(margin) }.drop(while: \.isBlank).reversed().drop(while: \.isBlank)
      .reversed().joined(separator: "\n")

    // A heading such as "In progress" is a status, and an item may move between those. Any other is a topic.
    let topics = headings.filter { status(ofHeading: $0) == nil }
    let heading = headings.last { status(ofHeading: $0) != nil }
    let meaning = heading.flatMap(status(ofHeading:))
    if item.isChecked, meaning != .abandoned {
      (record.status, record.statusMeaning) = ("checked", .done)
    } else {
      // An empty box is not done, even under "Done when".
      (record.status, record.statusMeaning) = (
        heading ?? topics.last ?? "unchecked", meaning == .done ? .idea : meaning ?? .idea
      )
    }
    record.keep("section", topics.joined(separator: " / "))
    record.identify(byText: [record.name, title ?? ""] + topics)
    return record
  }
}
