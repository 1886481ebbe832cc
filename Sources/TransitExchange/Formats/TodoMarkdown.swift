import Markdown
import TransitKit
import UnicodeText

/// A `TODO.md`: each outermost task-list item is a task, and what is nested in it is its description.
enum TodoMarkdown {
  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    let all = Heading.all(in: source.bytes)
    var (translation, headings) = (Translation(), all[...])
    var (path, end, covered) = ([Heading](), 0, Set(all.map(\.line)))
    // One top heading names the list, unless it is only "TODO".
    if let title = all.first, title.level == 1, all.count(where: { $0.level == 1 }) == 1,
      Vocabulary.status(for: title.text) == nil
    {
      translation.project = headings.removeFirst().text
    }
    for item in ChecklistItem.all(in: source.bytes) where item.range.lowerBound >= end {
      end = item.range.upperBound
      while let heading = headings.first, heading.line < item.line {
        path = path.filter { $0.level < heading.level } + [headings.removeFirst()]
      }
      let nested = String(decoding: source.bytes[item.range], as: UTF8.self).lines.dropFirst()
      covered.formUnion(item.line...item.line + nested.count - (nested.last == "" ? 1 : 0))
      translation.records.append(
        record(of: item, nested: nested, under: path.map(\.text), at: source.place(line: item.line + 1)))
    }
    guard !translation.records.isEmpty else {
      throw .refusal(
        at: source.place(line: 1), "There is no task-list item in it.", fix: "Write each task like `- [ ] Its name`.")
    }
    let others = source.lines.enumerated().filter { !covered.contains($0) && !$1.bareWord.isEmpty }
    if let first = others.first {
      translation.warnings.append(
        "\(others.count.counting("line")) outside any task-list item stayed behind, from \(source.place(line: first.offset + 1)) on."
      )
    }
    return translation
  }

  private static func record(
    of item: ChecklistItem, nested: ArraySlice<Substring>, under headings: [String], at place: String
  ) -> SourceRecord {
    var record = SourceRecord(place: place)
    var name = item.text[...]
    while let space = name.lastIndex(of: " "), case let word = name[space...].dropFirst(), word.first == "#",
      word.dropFirst().first?.isLetter == true
    {
      record.tags.insert(String(word.dropFirst()), at: 0)
      name = name[..<space]
    }
    record.name = name.trimmed
    let indented = nested.map {
      String(repeating: "    ", count: $0.prefix { $0 == "\t" }.count) + $0.drop { $0 == "\t" }
    }
    let margin = indented.filter { !$0.isBlank }.map { $0.prefix { $0 == " " }.count }.min() ?? 0
    record.description = indented.map { $0.dropFirst(margin) }.drop(while: \.isBlank).reversed().drop(while: \.isBlank)
      .reversed().joined(separator: "\n")

    // A heading such as "In progress" is a status, and an item may move between those. Any other is a topic.
    let topics = headings.filter { Vocabulary.status(for: $0) == nil }
    let heading = headings.last { Vocabulary.status(for: $0) != nil }
    if item.isChecked, heading.flatMap(Vocabulary.status) != .abandoned {
      (record.status, record.statusMeaning) = ("checked", .done)
    } else {
      record.status = heading ?? topics.last ?? "unchecked"
      record.statusMeaning = heading == nil ? .idea : nil
    }
    record.keep("section", topics.joined(separator: " / "))
    record.identify(byText: [record.name] + topics)
    return record
  }
}
