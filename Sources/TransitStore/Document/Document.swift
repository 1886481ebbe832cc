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
    /// Whether the file must not be written to, because its parts cannot be told apart.
    var blocksWriting = true
  }

  private var byteOrderMark: [UInt8] = []
  /// Any blank lines and the first `---`. Empty if there is no frontmatter.
  private var opening: [UInt8] = []
  var frontmatter = Frontmatter([], lineEnd: .lineFeed)
  /// The line that ends the frontmatter. Empty if there is none.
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
      noteConflict(markers, in: content)
    } else if defect == nil, let line = Self.firstLineThatIsNotUTF8(in: content) {
      defect = Defect(
        line: line, cause: "This line is not UTF-8.", fix: "Save the file as UTF-8.", blocksWriting: false)
    }
  }

  /// A file that could not be read at all.
  package init(unreadable cause: String, fix: String) { defect = Defect(cause: cause, fix: fix) }

  package static let tooLarge = Document(
    unreadable: "The file is larger than 4 MiB.", fix: "Move the bulk of it to a file outside .transit/.")

  package var bytes: [UInt8] {
    let hasFrontmatter = !opening.isEmpty || !frontmatter.source.isEmpty
    guard hasFrontmatter else { return byteOrderMark + body }
    // An edit may have given frontmatter to a file that had none.
    let newFence = frontmatter.lineEnd.applied(to: "---\n".utf8)
    var bytes = byteOrderMark
    bytes += opening.isEmpty ? newFence : opening
    bytes += frontmatter.source
    bytes += closing.isEmpty ? newFence : closing
    // It may also have given a body to a file that ended with its fence.
    if bytes.last != .lineFeed, !body.isEmpty { bytes += lineEnd }
    bytes += body
    return bytes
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
      guard !newValue.isEmpty else {
        body = []
        return
      }
      // A blank line before the old text is kept. Text that starts with a blank line needs another to read back whole.
      let needsBlankLine = body.starts(with: lineEnd) || newValue.utf8.first == .lineFeed
      let text = needsBlankLine ? "\n\(newValue)\n" : "\(newValue)\n"
      body = frontmatter.lineEnd.applied(to: text.utf8)
    }
  }

  /// The line of the file that an offset in the frontmatter is on.
  func line(at offset: Int) -> Int { opening.count { $0 == .lineFeed } + frontmatter.source.lineNumber(at: offset) }

  // MARK: Finding the parts

  /// Of frontmatter that is too long, this much is read. It is enough to tell which task the file holds.
  private static let readPartOfLongFrontmatter = 2048

  /// Sets the frontmatter, its fences and the body from the file's content, and notes what is wrong with them.
  private mutating func split(_ content: [UInt8]) {
    opening = []
    closing = []
    body = []
    defect = nil
    var start = 0
    while content.isBlankLine(at: start) { start = content.startOfNextLine(at: start) }
    if Self.isFence("---", in: content, at: start) {
      split(content, fenceAt: start)
    } else {
      readUnfenced(content, textAt: start)
    }
  }

  private mutating func split(_ content: [UInt8], fenceAt fence: Int) {
    let start = content.startOfNextLine(at: fence)
    var end = start
    while end < content.count, !Self.isClosingFence(in: content, at: end) { end = content.startOfNextLine(at: end) }
    let startOfBody = content.startOfNextLine(at: end)
    opening = Array(content[..<start])
    closing = Array(content[end..<startOfBody])
    body = Array(content[startOfBody...])

    let line = content.lineNumber(at: fence)
    let isTooLong = end - start > Limits.frontmatterBytes
    if closing.isEmpty {
      defect = Defect(
        line: line, cause: "The frontmatter is never closed.", fix: "Add a line `---` after its last key.")
    } else if isTooLong {
      defect = Defect(line: line, cause: "The frontmatter is larger than 64 KiB.", fix: "Move long text into the body.")
    }
    if isTooLong { end = max(start, content.startOfLine(at: start + Self.readPartOfLongFrontmatter)) }
    frontmatter = Frontmatter(Array(content[start..<end]), lineEnd: content.lineEnd(ofLineAt: fence))
  }

  /// Reads a file that does not start with a fence. All of it is the body, unless it is not a plain note.
  private mutating func readUnfenced(_ content: [UInt8], textAt start: Int) {
    let lineEnd = content.lineEnd(ofLineAt: 0)
    frontmatter = Frontmatter([], lineEnd: lineEnd)
    if content.contains(0) {
      defect = Defect(cause: "The file is not text.", fix: "Save it as UTF-8, or move it elsewhere.")
    } else if content[start...].starts(with: "---\r".utf8) {
      defect = Defect(cause: "The lines end in CR alone.", fix: "Save the file with LF or CRLF.")
    } else if let keys = DisplacedFrontmatter.range(in: content) {
      frontmatter = Frontmatter(Array(content[keys]), lineEnd: lineEnd)
      defect = Defect(
        line: content.lineNumber(at: start), cause: "The file has frontmatter, but does not start with it.",
        fix: "Make the first line `---`, with the keys below it and another `---` after them.")
    } else {
      body = content
    }
  }

  private mutating func noteConflict(_ markers: ConflictMarkers, in content: [UInt8]) {
    let hasSoundFrontmatter = !opening.isEmpty && defect == nil
    let isInBody = hasSoundFrontmatter && markers.offset >= content.count - body.count
    // Read one side, so that the task can still be shown.
    if !isInBody { split(markers.ours) }
    defect = Defect(
      line: content.lineNumber(at: markers.offset), cause: "A merge left conflict markers here.",
      fix: "Run `transit resolve`, or keep one side by hand.", blocksWriting: !isInBody)
  }

  private static func isClosingFence(in content: [UInt8], at index: Int) -> Bool {
    isFence("---", in: content, at: index) || isFence("...", in: content, at: index)
  }

  /// Whether the line at `index` holds `fence`, with nothing but blanks after it.
  private static func isFence(_ fence: String, in content: [UInt8], at index: Int) -> Bool {
    guard content[index...].starts(with: fence.utf8) else { return false }
    return content.skippingBlanks(from: index + fence.utf8.count) >= content.endOfLine(at: index)
  }
}
