import UnicodeText

/// Measures link definitions, `[label]: address "title"`, since cmark copies one for each of its uses.
struct LinkDefinitions {
  /// No definition's address and title together have more bytes than this.
  static func longest(in bytes: [UInt8]) -> Int {
    var definitions = LinkDefinitions(bytes: bytes)
    for line in SourceLines(bytes) { definitions.read(line) }
    definitions.endTitles(at: bytes.count)
    return definitions.longestAddress + definitions.longestTitle
  }

  private let bytes: [UInt8]
  private var longestAddress = 0
  private var longestTitle = 0
  private var isInLabel = false
  private var awaitsAddress = false
  /// The address and the title may each start on a new line, so a label counts for three lines.
  private var linesLeftForTitle = 0
  /// Where each title that may be open starts, by the mark that would close it.
  private var openTitles: [Unicode.Scalar: Int] = [:]

  private init(bytes: [UInt8]) { self.bytes = bytes }

  private mutating func read(_ line: Range<Int>) {
    guard !bytes[line].isBlankLine else { return endTitles(at: line.lowerBound) }
    if awaitsAddress { longestAddress = max(longestAddress, line.count) }
    awaitsAddress = false
    linesLeftForTitle -= 1
    if let end = endOfLabel(in: line) {
      let rest = bytes[end..<line.upperBound]
      longestAddress = max(longestAddress, rest.count)
      awaitsAddress = rest.allSatisfy(\.isWhitespace)
      linesLeftForTitle = 3
    }
    guard linesLeftForTitle > 0 || !openTitles.isEmpty else { return }
    for index in line where index > 0 {
      let isEscaped = bytes[index - 1] == UInt8(ascii: "\\")
      if !isEscaped { readTitleMark(at: index) }
    }
  }

  /// The place after the `]:` of a label that opened at the start of this line or of an earlier one.
  private mutating func endOfLabel(in line: Range<Int>) -> Int? {
    var index = bytes[line].leadingMarkers.end
    if index < line.upperBound, bytes[index] == UInt8(ascii: "[") {
      isInLabel = true
      index += 1
    }
    while isInLabel, index < line.upperBound {
      if bytes[index..<line.upperBound].starts(with: "]:".utf8) {
        isInLabel = false
        return index + 2
      }
      let mark = Unicode.Scalar(bytes[index])
      // A label has no bracket in it, unless a backslash escapes it.
      if mark == "[" || mark == "]" { isInLabel = false }
      index += mark == "\\" ? 2 : 1
    }
    return nil
  }

  /// Closes or opens a title if the byte at `index` is a quotation mark or a parenthesis.
  private mutating func readTitleMark(at index: Int) {
    let mark = Unicode.Scalar(bytes[index])
    guard mark == "\"" || mark == "'" || mark == "(" || mark == ")" else { return }
    if let start = openTitles.removeValue(forKey: mark) { longestTitle = max(longestTitle, index - start) }
    let followsGap = bytes[index - 1].isWhitespace || bytes[index - 1] == UInt8(ascii: ">")
    guard linesLeftForTitle > 0, followsGap, mark != ")" else { return }
    let closer = mark == "(" ? ")" : mark
    if openTitles[closer] == nil { openTitles[closer] = index }
  }

  /// cmark may take an escaped mark for a title's end, so one that is never closed counts too.
  private mutating func endTitles(at index: Int) {
    if let start = openTitles.values.min() { longestTitle = max(longestTitle, index - start) }
    openTitles = [:]
  }
}
