import TransitModel
import UnicodeText

/// Recognises frontmatter that has lost its opening fence, or has something typed above it.
///
/// If such lines were taken for a body, the task would silently turn into a new idea.
enum DisplacedFrontmatter {
  private static let bytesSearched = 4096
  /// The first key must be among this many lines at the top.
  private static let linesSearched = 8

  /// Finds a run of keys near the top that has an id, or has two known keys and something like a fence after them.
  static func range(in content: [UInt8]) -> Range<Int>? {
    let ranges = content.lines(in: 0..<min(content.count, bytesSearched))
    let lines = ranges.map { content.text(in: $0).trimmed }
    guard let first = lines.prefix(linesSearched).firstIndex(where: hasKnownKey) else { return nil }
    let run = lines[first...].prefix { !$0.isEmpty && !looksLikeFence($0) }
    let isClosed = run.endIndex < lines.count && looksLikeFence(lines[run.endIndex])
    guard run.contains(where: givesID) || (isClosed && run.count(where: hasKnownKey) > 1) else { return nil }
    return ranges[first].lowerBound..<ranges[run.endIndex - 1].upperBound
  }

  private static func field(of line: String) -> FieldKey? {
    guard let colon = line.firstIndex(of: ":") else { return nil }
    return FieldKey(typed: String(line[..<colon]))
  }

  private static func hasKnownKey(_ line: String) -> Bool { field(of: line) != nil }

  private static func givesID(_ line: String) -> Bool {
    field(of: line) == .id && UniqueID(line.dropFirst("id:".count).trimmed) != nil
  }

  /// Editors turn `---` into a long dash, and other programs fence with `+++`.
  private static func looksLikeFence(_ line: String) -> Bool { !line.isEmpty && line.allSatisfy("-–—+".contains) }
}
