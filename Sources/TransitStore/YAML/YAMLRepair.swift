/// Reads a mapping that may have ordinary mistakes in it, by masking them until libyaml accepts it.
///
/// Each top-level key is tried on its own, so that one that is past repair costs none of the others.
struct YAMLRepair {
  /// Lines that could not be read.
  struct Fault: Sendable {
    /// Whole lines, with their last line end.
    let range: Range<Int>
    /// What stands before the first colon, if there is one.
    let key: String?
    let reason: String
    /// Where in `range` the mistake is.
    let offset: Int
    var isIndentation = false
  }

  private var text: MaskedText
  private var faults: [Fault] = []

  static func read(_ source: [UInt8]) -> (parsed: YAMLParser.Parsed, faults: [Fault]) {
    var repair = YAMLRepair(text: MaskedText(source))
    let entries = repair.entries()
    // Fewer pairs than entries means that a stray quote has swallowed the keys after it.
    if case .success(let parsed) = YAMLParser.parse(repair.text, in: source.indices),
      parsed.root.map({ root in root.pairs.map { root.isFlow || $0.count >= entries.count } ?? false }) ?? true
    {
      return (parsed, [])
    }
    for entry in entries { repair.mend(entry) }
    switch YAMLParser.parse(repair.text, in: source.indices) {
    case .success(let parsed) where parsed.root == nil || parsed.root?.pairs != nil:
      return (parsed, repair.faults)
    case .success:
      return (YAMLParser.Parsed(), [Fault(range: source.indices, key: nil, reason: Self.notAPair, offset: 0)])
    case .failure(let failure):
      return (
        YAMLParser.Parsed(), [Fault(range: source.indices, key: nil, reason: failure.reason, offset: failure.offset)]
      )
    }
  }

  private static let notAPair = "it is not `key: value`, with a plain space after the colon"

  /// The stretches that each start at an unindented line, without the comments and blank lines that follow them.
  private func entries() -> [Range<Int>] {
    var entries: [Range<Int>] = []
    for line in text.bytes.lines(in: text.bytes.indices) {
      let start = text.bytes.skippingBlanks(from: line.lowerBound)
      guard let first = text.bytes[safe: start], !first.isLineEnd, first != .hash else { continue }
      let continues = start > line.lowerBound || "]}".utf8.contains(first) || startsItem(at: start)
      if continues, let last = entries.popLast() {
        entries.append(last.lowerBound..<line.upperBound)
      } else {
        entries.append(line)
      }
    }
    return entries
  }

  private mutating func mend(_ entry: Range<Int>) {
    guard var failure = failure(in: entry) else { return }
    if !failure.isPastLimit {
      let lines = text.bytes.lines(in: entry)
      for line in lines { text.blank(line.lowerBound..<text.bytes.skippingBlanks(from: line.lowerBound)) }
      guard self.failure(in: entry) != nil else { return }
      for line in lines {
        let content = text.bytes.skippingBlanks(from: line.lowerBound)..<line.upperBound
        guard let value = value(in: content), case .failure(let error) = YAMLParser.parse(text, in: content),
          !error.isPastLimit
        else { continue }
        text.mask(value)
      }
      guard let remaining = self.failure(in: entry) else { return }
      failure = remaining
    }
    // A key that has its value on its own line is sound, and what is indented below it belongs to no key.
    let lines = text.bytes.lines(in: entry)
    guard lines.count > 1, !failure.isPastLimit, value(in: lines[0]) != nil, self.failure(in: lines[0]) == nil else {
      return giveUp(on: entry, reason: failure.reason, at: failure.offset)
    }
    for line in lines.dropFirst() where !text.bytes.isBlankLine(at: line.lowerBound) {
      guard text.bytes[text.bytes.skippingBlanks(from: line.lowerBound)] != .hash else { continue }
      giveUp(on: line, reason: "the key above it already has a value", at: line.lowerBound)
      faults[faults.count - 1].isIndentation = true
    }
  }

  private mutating func giveUp(on range: Range<Int>, reason: String, at offset: Int) {
    let firstLine = text.original[range.lowerBound..<text.original.endOfLine(at: range.lowerBound)]
    let key = firstLine.firstIndex(of: .colon).map { String(decoding: firstLine[..<$0], as: UTF8.self) }
    faults.append(Fault(range: range, key: key, reason: reason, offset: min(offset, range.upperBound - 1)))
    text.blank(range)
  }

  private func failure(in entry: Range<Int>) -> YAMLParser.Failure? {
    switch YAMLParser.parse(text, in: entry) {
    case .failure(let failure): failure
    case .success(let parsed):
      parsed.root?.pairs != nil && parsed.root?.isFlow == false
        ? nil : YAMLParser.Failure(offset: entry.lowerBound, reason: Self.notAPair)
    }
  }

  /// What follows `- ` or `key: ` on a line, up to any comment.
  private func value(in line: Range<Int>) -> Range<Int>? {
    let bytes = text.bytes
    let end = bytes.endOfLine(at: line.lowerBound)
    guard line.lowerBound < end, bytes[line.lowerBound] != .hash else { return nil }
    let colon = (line.lowerBound..<end).first { bytes[$0] == .colon && bytes[safe: $0 + 1]?.isBlank == true }
    guard let marker = startsItem(at: line.lowerBound) ? line.lowerBound : colon else { return nil }
    let start = bytes.skippingBlanks(from: marker + 1)
    guard start < end else { return nil }
    // Once a quote is open there is no telling a comment from text.
    return bytes.trimmingEnd(of: start..<("\"'".utf8.contains(bytes[start]) ? end : bytes.endOfText(from: start)))
  }

  private func startsItem(at index: Int) -> Bool {
    text.bytes[index] == .dash && text.bytes[safe: index + 1].map { $0.isBlank || $0.isLineEnd } ?? true
  }
}
