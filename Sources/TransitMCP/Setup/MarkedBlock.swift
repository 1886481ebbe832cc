import TransitKit
import TransitOperations

/// Transit's block in a Markdown file of instructions for agents.
struct MarkedBlock: AgentEntry {
  private static let opening = Array("<!-- transit:begin -->".utf8)
  private static let closing = Array("<!-- transit:end -->".utf8)

  func state(in text: [UInt8]) throws(TransitError) -> AgentSetup.State {
    guard let range = try Self.range(in: text) else { return .missing }
    return text[range].elementsEqual(Self.block(for: text)) ? .installed : .outdated
  }

  /// A new block goes at the end, after a line end of its own. Removing it takes that away again.
  func adding(to text: [UInt8]) throws(TransitError) -> [UInt8] {
    let block = Self.block(for: text)
    if let range = try Self.range(in: text) {
      return Array(text[..<range.lowerBound] + block + text[range.upperBound...])
    }
    let lineEnd = Self.lineEnd(of: text)
    return text + (text.isEmpty ? [] : lineEnd) + block + lineEnd
  }

  func removing(from text: [UInt8]) throws(TransitError) -> [UInt8] {
    guard let range = try Self.range(in: text) else { return text }
    let lineEnd = Self.lineEnd(of: text)
    var before = text[..<range.lowerBound]
    var after = text[range.upperBound...]
    if after.starts(with: lineEnd) { after = after.dropFirst(lineEnd.count) }
    // Text that follows must still start on a line of its own.
    let isOwnLineEnd = before.suffix(2 * lineEnd.count).elementsEqual(lineEnd + lineEnd) || after.isEmpty
    if isOwnLineEnd, before.suffix(lineEnd.count).elementsEqual(lineEnd) { before = before.dropLast(lineEnd.count) }
    return Array(before + after)
  }

  private static func block(for text: [UInt8]) -> [UInt8] {
    let lines = AgentGuide.forAgentsFile.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return Array(([opening] + lines.map(Array.init) + [closing]).joined(separator: lineEnd(of: text)))
  }

  private static func lineEnd(of text: [UInt8]) -> [UInt8] {
    let windows = Array("\r\n".utf8)
    return text.firstRange(of: windows) == nil ? Array("\n".utf8) : windows
  }

  private static func range(in text: [UInt8]) throws(TransitError) -> Range<Int>? {
    guard !text.contains(0) else { throw TransitError(.invalidFile, "It is not UTF-8 text.", fix: "Save it as UTF-8.") }
    let openings = text.ranges(of: opening)
    let closings = text.ranges(of: closing)
    if openings.isEmpty, closings.isEmpty { return nil }
    guard openings.count == 1, closings.count == 1, openings[0].upperBound <= closings[0].lowerBound else {
      throw TransitError(
        .invalidFile, "Its transit:begin and transit:end marks are not one pair.",
        fix: "Delete Transit's block and the marks by hand, then try again.")
    }
    return openings[0].lowerBound..<closings[0].upperBound
  }
}
