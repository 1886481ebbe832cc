import TransitKit
import UnicodeText

/// The body of a Backlog.md task, whose sections lie between markers such as `<!-- AC:BEGIN -->`.
enum BacklogBody {
  private typealias Lines = ArraySlice<Substring>

  /// Sets the record's comments, and makes the rest of the body, without the markers, its description.
  static func read(_ body: String, into record: inout SourceRecord) {
    var lines = body.lines[...]
    var description = Description()
    // Knowing the last end saves searching for one in vain after each of many beginnings.
    let lastEnd = lines.lastIndex(where: endsComments) ?? -1
    while let line = lines.popFirst() {
      let marker = marker(on: line)
      if marker == "COMMENTS:BEGIN", lines.startIndex <= lastEnd, let end = lines.firstIndex(where: endsComments) {
        description.dropCommentsHeading()
        readComments(lines[..<end], into: &record)
        lines = lines[(end + 1)...].drop(while: \.isBlank)
      } else if marker == nil {
        description.append(line)
      }
    }
    record.description = description.text
  }

  /// The lines that are kept for the description.
  private struct Description {
    private var lines: [Substring] = []
    private var indicesOfNonBlankLines: [Int] = []

    var text: String { lines.joined(separator: "\n").trimmed }

    mutating func append(_ line: Substring) {
      if !line.isBlank { indicesOfNonBlankLines.append(lines.count) }
      lines.append(line)
    }

    /// Drops the heading of the comments, and the blank lines after it, if the text so far ends with that.
    mutating func dropCommentsHeading() {
      guard let last = indicesOfNonBlankLines.last else { return }
      // The length is checked first, so that a huge line is not copied again for each block of comments.
      guard lines[last].utf8.count < 100, lines[last].trimmed == "## Comments" else { return }
      indicesOfNonBlankLines.removeLast()
      lines.removeSubrange(last...)
    }
  }

  /// The text of the marker on a line, such as `AC:BEGIN`. Any other HTML comment is not a marker.
  private static func marker(on line: Substring) -> String? {
    let text = line.trimmed
    guard text.hasPrefix("<!--") else { return nil }
    let inner = text.dropFirst("<!--".count).dropLast("-->".count).trimmed
    guard !inner.contains(" "), inner.hasSuffix(":BEGIN") || inner.hasSuffix(":END") else { return nil }
    return inner
  }

  private static func endsComments(_ line: Substring) -> Bool { line.contains("COMMENTS:END") }

  /// Reads comments. Each has `author:` and `created:` lines, and then its text between two rules.
  private static func readComments(_ block: Lines, into record: inout SourceRecord) {
    var rest = block.drop(while: \.isBlank)
    while !rest.isEmpty {
      let header = rest.prefix { isHeader($0) || $0.isBlank }
      rest = rest[header.endIndex...]
      if let first = rest.first, isRule(first) { rest.removeFirst() }
      let end = closingRule(in: rest) ?? rest.endIndex
      let text = rest[..<end].joined(separator: "\n").trimmed
      let date = record.readTime("comment", value(of: "created:", in: header), in: .utc)
      record.addComment(text, by: value(of: "author:", in: header), at: date)
      rest = rest[end...].dropFirst().drop(while: \.isBlank)
    }
  }

  /// Finds the rule that ends a comment. Its text may have rules too, so only one before a header or the end counts.
  private static func closingRule(in lines: Lines) -> Int? {
    for index in lines.indices where isRule(lines[index]) {
      guard let next = lines[(index + 1)...].first(where: { !$0.isBlank }) else { return index }
      if isHeader(next) { return index }
    }
    return nil
  }

  private static func value(of key: String, in header: Lines) -> String? {
    header.first { $0.hasPrefix(key) }?.dropFirst(key.count).trimmed
  }

  private static func isHeader(_ line: Substring) -> Bool { line.hasPrefix("author:") || line.hasPrefix("created:") }

  private static func isRule(_ line: Substring) -> Bool { line.trimmed == "---" }
}
