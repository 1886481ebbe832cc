/// Reads a mapping that may have ordinary mistakes in it, by masking them until libyaml accepts it.
///
/// Each top-level key is tried on its own, so that one that is past repair costs none of the others.
struct YAMLRepair {
  /// Lines that could not be read.
  struct Fault: Sendable {
    /// The whole lines, with their last line end.
    let range: Range<Int>
    /// What stands before the first colon, if there is one.
    let key: String?
    let reason: String
    /// Where in `range` the mistake is.
    let offset: Int
    /// Whether the mistake is that a line is indented under a key that already has a value.
    var isIndentation = false
  }

  private static let notAPair = "it is not `key: value`, with a plain space after the colon"

  private var text: MaskedText
  private var faults: [Fault] = []

  /// Reads as much of the source as can be read, and reports the rest as faults.
  static func read(_ source: [UInt8]) -> (parsed: YAMLParser.Parsed, faults: [Fault]) {
    var repair = YAMLRepair(text: MaskedText(source))
    let entries = repair.entries()
    if case .success(let parsed) = YAMLParser.parse(repair.text, in: source.indices),
      isComplete(parsed, entryCount: entries.count)
    {
      return (parsed, [])
    }

    for entry in entries { repair.repair(entry) }
    let fault: Fault
    switch YAMLParser.parse(repair.text, in: source.indices) {
    case .success(let parsed) where parsed.root == nil || parsed.root?.pairs != nil:
      return (parsed, repair.faults)
    case .success:
      fault = Fault(range: source.indices, key: nil, reason: notAPair, offset: 0)
    case .failure(let failure):
      fault = Fault(range: source.indices, key: nil, reason: failure.reason, offset: failure.offset)
    }
    return (YAMLParser.Parsed(), [fault])
  }

  /// Whether libyaml found a mapping with all the keys that the text seems to have.
  private static func isComplete(_ parsed: YAMLParser.Parsed, entryCount: Int) -> Bool {
    guard let root = parsed.root else { return true }
    guard let pairs = root.pairs else { return false }
    // Fewer pairs than entries means that a stray quote has swallowed the keys after it.
    return root.isFlow || pairs.count >= entryCount
  }

  /// The stretches that each start at an unindented line, without the comments and blank lines that follow them.
  private func entries() -> [Range<Int>] {
    var entries: [Range<Int>] = []
    for line in text.bytes.lines(in: text.bytes.indices) {
      let start = text.bytes.skippingBlanks(from: line.lowerBound)
      guard let first = text.bytes[safe: start], !first.isLineEnd, first != .hash else { continue }
      let isIndented = start > line.lowerBound
      let continuesEntry = isIndented || "]}".utf8.contains(first) || startsItem(at: start)
      if continuesEntry, let last = entries.popLast() {
        entries.append(last.lowerBound..<line.upperBound)
      } else {
        entries.append(line)
      }
    }
    return entries
  }

  // MARK: Repairing one entry

  /// Tries each repair in turn until the entry can be read, and records a fault if none is enough.
  private mutating func repair(_ entry: Range<Int>) {
    guard let original = failure(in: entry) else { return }
    guard !original.isPastLimit else { return giveUp(on: entry, reason: original.reason, at: original.offset) }

    let lines = text.bytes.lines(in: entry)
    for line in lines { indentWithSpaces(line) }
    guard failure(in: entry) != nil else { return }

    for line in lines { maskValueIfUnreadable(on: line) }
    guard let remaining = failure(in: entry) else { return }

    // A key that has its value on its own line is sound, and what is indented below it belongs to no key.
    if lines.count > 1, !remaining.isPastLimit, isWholePair(lines[0]) {
      giveUp(onStrayLines: lines.dropFirst())
    } else {
      giveUp(on: entry, reason: remaining.reason, at: remaining.offset)
    }
  }

  /// YAML does not allow tabs in indentation.
  private mutating func indentWithSpaces(_ line: Range<Int>) {
    text.blank(line.lowerBound..<text.bytes.skippingBlanks(from: line.lowerBound))
  }

  /// Makes a value such as `Fix: the thing` or `@alex` read as plain text.
  private mutating func maskValueIfUnreadable(on line: Range<Int>) {
    let content = text.bytes.skippingBlanks(from: line.lowerBound)..<line.upperBound
    guard let value = value(in: content) else { return }
    if case .failure(let failure) = YAMLParser.parse(text, in: content), !failure.isPastLimit { text.mask(value) }
  }

  private mutating func giveUp(onStrayLines lines: ArraySlice<Range<Int>>) {
    for line in lines where !text.bytes.isBlankLine(at: line.lowerBound) {
      let isComment = text.bytes[text.bytes.skippingBlanks(from: line.lowerBound)] == .hash
      if isComment { continue }
      giveUp(on: line, reason: "the key above it already has a value", at: line.lowerBound, isIndentation: true)
    }
  }

  /// Records a fault, and hides its lines from libyaml.
  private mutating func giveUp(on range: Range<Int>, reason: String, at offset: Int, isIndentation: Bool = false) {
    let firstLine = text.original[range.lowerBound..<text.original.endOfLine(at: range.lowerBound)]
    let key = firstLine.firstIndex(of: .colon).map { String(decoding: firstLine[..<$0], as: UTF8.self) }
    let offsetInRange = min(offset, range.upperBound - 1)
    faults.append(Fault(range: range, key: key, reason: reason, offset: offsetInRange, isIndentation: isIndentation))
    text.blank(range)
  }

  // MARK: Looking at lines

  /// Says why an entry cannot be read as `key: value` on its own. Nil if it can.
  private func failure(in entry: Range<Int>) -> YAMLParser.Failure? {
    switch YAMLParser.parse(text, in: entry) {
    case .failure(let failure):
      return failure
    case .success(let parsed):
      if let root = parsed.root, root.pairs != nil, !root.isFlow { return nil }
      return YAMLParser.Failure(offset: entry.lowerBound, reason: Self.notAPair)
    }
  }

  private func isWholePair(_ line: Range<Int>) -> Bool { value(in: line) != nil && failure(in: line) == nil }

  /// Finds what follows `- ` or `key: ` on a line, up to any comment.
  private func value(in line: Range<Int>) -> Range<Int>? {
    let bytes = text.bytes
    let endOfLine = bytes.endOfLine(at: line.lowerBound)
    guard line.lowerBound < endOfLine, bytes[line.lowerBound] != .hash else { return nil }
    let colon = (line.lowerBound..<endOfLine).first { bytes[$0] == .colon && bytes[safe: $0 + 1]?.isSpaceOrTab == true }
    guard let marker = startsItem(at: line.lowerBound) ? line.lowerBound : colon else { return nil }
    let start = bytes.skippingBlanks(from: marker + 1)
    guard start < endOfLine else { return nil }
    // Once a quote is open, a comment cannot be told from text.
    let isQuoted = "\"'".utf8.contains(bytes[start])
    let end = isQuoted ? endOfLine : bytes.endOfText(from: start)
    return bytes.trimmingEnd(of: start..<end)
  }

  private func startsItem(at index: Int) -> Bool {
    guard text.bytes[index] == .dash else { return false }
    guard let next = text.bytes[safe: index + 1] else { return true }
    return next.isSpaceOrTab || next.isLineEnd
  }
}
