import TransitModel
import UnicodeText

/// A Markdown file with optional frontmatter, held as the bytes that it came from.
///
/// `bytes` gives back exactly what was read, apart from the edits made since. Only UTF-16 is converted, to UTF-8.
package struct Document: Sendable {
  /// Something wrong with the file as a whole.
  struct Defect: Sendable {
    var line = 1
    let cause: String
    let fix: String
    /// Whether the file must not be written to, because there is no telling what its parts are.
    var blocksWriting = true
  }

  private var byteOrderMark: [UInt8] = []
  /// Any blank lines and the first `---`. Empty if there is no frontmatter.
  private var opening: [UInt8] = []
  var frontmatter = Frontmatter([], lineEnd: .lineFeed)
  private var closing: [UInt8] = []
  package var body: [UInt8] = []
  private(set) var defect: Defect?

  package init(_ bytes: [UInt8]) {
    guard bytes.count <= Limits.fileBytes else {
      self = .tooLarge
      return
    }
    guard let text = Self.convertingUTF16(bytes) else {
      defect = Defect(cause: "The file starts as UTF-16 but is damaged.", fix: "Save it as UTF-8.")
      return
    }
    byteOrderMark = text.starts(with: Self.utf8Mark) ? Self.utf8Mark : []
    let content = Array(text[byteOrderMark.count...])
    split(content)
    if let markers = ConflictMarkers(content) {
      let isInBody = !opening.isEmpty && defect == nil && markers.offset >= content.count - body.count
      // Read one side, so that the task can still be shown.
      if !isInBody { split(markers.ours) }
      defect = Defect(
        line: content.lineNumber(at: markers.offset), cause: "A merge left conflict markers here.",
        fix: "Run `transit resolve`, or keep one side by hand.", blocksWriting: !isInBody)
    } else if defect == nil, content.contains(where: { $0 >= 0x80 }), String(validating: content, as: UTF8.self) == nil
    {
      let line = content.lines(in: content.indices).firstIndex { String(validating: content[$0], as: UTF8.self) == nil }
      defect = Defect(
        line: (line ?? 0) + 1, cause: "This line is not UTF-8.", fix: "Save the file as UTF-8.", blocksWriting: false)
    }
  }

  /// A file that could not be read at all.
  package init(unreadable cause: String, fix: String) { defect = Defect(cause: cause, fix: fix) }

  package static let tooLarge = Document(
    unreadable: "The file is larger than 4 MiB.", fix: "Move the bulk of it to a file outside .transit/.")

  package var bytes: [UInt8] {
    let isBare = opening.isEmpty && frontmatter.source.isEmpty
    let fence = frontmatter.lineEnd.applied(to: "---\n".utf8)
    let lineEnd = closing.last == .lineFeed || closing.isEmpty || body.isEmpty ? [] : Array(fence[3...])
    let head = isBare ? [] : [opening.isEmpty ? fence : opening, frontmatter.source, closing.isEmpty ? fence : closing]
    return ([byteOrderMark] + head + [lineEnd, body]).flatMap(\.self)
  }

  package var lineEnd: [UInt8] { Array(frontmatter.lineEnd.rawValue.utf8) }

  package var isWritable: Bool { defect?.blocksWriting != true }

  /// The body as text, with LF line ends. One blank line before it and one line end after it belong to the layout.
  var description: String {
    get {
      var text = (frontmatter.lineEnd == .lineFeed ? body : body.withLineFeeds)[...]
      if text.first == .lineFeed { text.removeFirst() }
      if text.last == .lineFeed { text.removeLast() }
      return String(decoding: text, as: UTF8.self)
    }
    set {
      let startsBlank = body.starts(with: frontmatter.lineEnd.rawValue.utf8) || newValue.utf8.first == .lineFeed
      body = newValue.isEmpty ? [] : frontmatter.lineEnd.applied(to: ((startsBlank ? "\n" : "") + newValue + "\n").utf8)
    }
  }

  /// Any text file as a string, without a byte order mark. Nil if it is not valid Unicode.
  package static func unicodeText(_ bytes: [UInt8]) -> String? {
    convertingUTF16(bytes).flatMap {
      String(validating: $0.dropFirst($0.starts(with: utf8Mark) ? utf8Mark.count : 0), as: UTF8.self)
    }
  }

  /// The same with LF line ends, and without the last.
  package static func plainText(_ bytes: [UInt8]) -> String? {
    guard let text = unicodeText(bytes).map({ Array($0.utf8).withLineFeeds }) else { return nil }
    return String(decoding: text.last == .lineFeed ? text.dropLast() : text[...], as: UTF8.self)
  }

  private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// The line of the file that an offset in the frontmatter is on.
  func line(at offset: Int) -> Int { opening.count { $0 == .lineFeed } + frontmatter.source.lineNumber(at: offset) }

  private mutating func split(_ content: [UInt8]) {
    let firstEnd = content.endOfLine(at: 0)
    var lineEnd: LineEnd = content[safe: firstEnd] == .carriageReturn ? .carriageReturnLineFeed : .lineFeed
    (opening, closing, body, defect) = ([], [], content, nil)
    var start = 0
    while content.isBlankLine(at: start) { start = content.startOfNextLine(at: start) }
    guard Self.isFence("---", in: content, at: start) else {
      frontmatter = Frontmatter([], lineEnd: lineEnd)
      if content.contains(0) {
        (body, defect) = ([], Defect(cause: "The file is not text.", fix: "Save it as UTF-8, or move it elsewhere."))
      } else if content[start...].starts(with: "---\r".utf8) {
        (body, defect) = ([], Defect(cause: "The lines end in CR alone.", fix: "Save the file with LF or CRLF."))
      } else if let keys = Self.displacedFrontmatter(in: content) {
        (frontmatter, body) = (Frontmatter(Array(content[keys]), lineEnd: lineEnd), [])
        defect = Defect(
          line: content.lineNumber(at: start), cause: "The file has frontmatter, but does not start with it.",
          fix: "Make the first line `---`, with the keys below it and another `---` after them.")
      }
      return
    }
    let first = content.startOfNextLine(at: start)
    lineEnd = content[safe: first - 2] == .carriageReturn ? .carriageReturnLineFeed : .lineFeed
    var end = first
    while end < content.count, !Self.isFence("---", in: content, at: end), !Self.isFence("...", in: content, at: end) {
      end = content.startOfNextLine(at: end)
    }
    let afterFence = content.startOfNextLine(at: end)
    (opening, closing, body) = (
      Array(content[..<first]), Array(content[end..<afterFence]), Array(content[afterFence...])
    )
    let line = content.lineNumber(at: start)
    if closing.isEmpty {
      defect = Defect(
        line: line, cause: "The frontmatter is never closed.", fix: "Add a line `---` after its last key.")
    } else if end - first > Limits.frontmatterBytes {
      defect = Defect(line: line, cause: "The frontmatter is larger than 64 KiB.", fix: "Move long text into the body.")
    }
    // Of frontmatter that is too long, the first lines are enough to tell whose it is.
    if end - first > Limits.frontmatterBytes { end = max(first, content.startOfLine(at: first + 2048)) }
    frontmatter = Frontmatter(Array(content[first..<end]), lineEnd: lineEnd)
  }

  /// The lines of frontmatter that has lost its opening fence, or has something typed above it.
  ///
  /// Taken for a body, they would turn the task into a new idea. They are a run of keys near the top that has an id,
  /// or two known keys and something like a fence after them.
  private static func displacedFrontmatter(in content: [UInt8]) -> Range<Int>? {
    let lines = content.lines(in: 0..<min(content.count, 4096)).map { (range: $0, text: content.text(in: $0).trimmed) }
    func field(of text: String) -> FieldKey? {
      text.firstIndex(of: ":").flatMap { FieldKey(typed: String(text[..<$0])) }
    }
    guard let first = lines.prefix(8).firstIndex(where: { field(of: $0.text) != nil }) else { return nil }
    let isFence = { (text: String) in !text.isEmpty && text.allSatisfy("-–—+".contains) }
    let run = lines[first...].prefix { !$0.text.isEmpty && !isFence($0.text) }
    let hasID = run.contains { field(of: $0.text) == .id && UniqueID($0.text.dropFirst("id:".count).trimmed) != nil }
    let isClosed = run.endIndex < lines.count && isFence(lines[run.endIndex].text)
    guard hasID || (isClosed && run.count { field(of: $0.text) != nil } > 1) else { return nil }
    return lines[first].range.lowerBound..<lines[run.endIndex - 1].range.upperBound
  }

  private static func isFence(_ fence: String, in content: [UInt8], at index: Int) -> Bool {
    content[index...].starts(with: fence.utf8)
      && content.skippingBlanks(from: index + 3) >= content.endOfLine(at: index)
  }

  /// UTF-16 with a byte order mark as UTF-8, and anything else as it is. Nil for UTF-16 that is not valid.
  private static func convertingUTF16(_ bytes: [UInt8]) -> [UInt8]? {
    let isLittleEndian = bytes.starts(with: [0xFF, 0xFE])
    guard isLittleEndian || bytes.starts(with: [0xFE, 0xFF]) else { return bytes }
    guard bytes.count.isMultiple(of: 2) else { return nil }
    let units = stride(from: 2, to: bytes.count, by: 2).map { index in
      let unit = UInt16(bytes[index]) << 8 | UInt16(bytes[index + 1])
      return isLittleEndian ? unit.byteSwapped : unit
    }
    return String(validating: units, as: UTF16.self).map { Array($0.utf8) }
  }
}
