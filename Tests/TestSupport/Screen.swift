import UnicodeText

/// As much of a terminal as it takes to know what the board has drawn.
struct Screen {
  private static let escape = UInt8(ascii: "\u{1B}")
  private static let alternateScreenMode = "?1049"
  /// The board switches this mode on before it draws a frame, and off after.
  private static let frameMode = "?2026"
  /// The cursor shows, and lines wrap.
  private static let modesThatStartOn: Set = ["?25", "?7"]

  /// A wide character is followed by an empty cell.
  private var cells: [[String]]
  private var column = 0
  private var row = 0
  private var modes: [String: Bool] = [:]
  /// Output that has been received and not yet shown.
  private var pending: ArraySlice<UInt8> = []
  private var isAtEndOfFrame = false

  init(columns: Int, rows: Int) { cells = Array(repeating: Array(repeating: " ", count: columns), count: rows) }

  var text: String { cells.map { $0.joined() }.joined(separator: "\n") }

  /// Whether the cursor shows, lines wrap, and every other private mode is off.
  var isPlain: Bool { modes.allSatisfy { mode, isOn in isOn == Self.modesThatStartOn.contains(mode) } }

  /// Where `text` first shows. With a label, only what follows that label on its row counts.
  func position(of text: String, after label: String? = nil) -> (x: Int, y: Int)? {
    for (y, rowCells) in cells.enumerated() {
      let line = rowCells.joined()
      var start = line.startIndex
      if let label {
        guard let labelRange = line.firstRange(of: label) else { continue }
        start = labelRange.upperBound
      }
      guard let range = line[start...].firstRange(of: text) else { continue }
      return (String(line[..<range.lowerBound]).displayWidth, y)
    }
    return nil
  }

  /// Keeps output for `showNextFrame`.
  mutating func receive(_ bytes: [UInt8]) { pending += bytes }

  /// Shows the received output up to the end of the next frame, or all of it if no frame ends there.
  ///
  /// - Returns: Whether there was anything to show.
  mutating func showNextFrame() -> Bool {
    let countBefore = pending.count
    isAtEndOfFrame = false
    while !isAtEndOfFrame, let length = showNextPiece() {
      pending = pending.dropFirst(length)
    }
    return pending.count < countBefore
  }

  /// Acts on the first character or sequence and returns its length, or nil if it is not all there.
  private mutating func showNextPiece() -> Int? {
    guard let first = pending.first else { return nil }
    if first == Self.escape { return performEscapeSequence() }
    if first < UInt8(ascii: " ") {
      performControlCharacter(first)
      return 1
    }
    // The first byte of a longer UTF-8 sequence starts with as many ones as the sequence has bytes.
    let length = max(1, (~first).leadingZeroBitCount)
    guard pending.count >= length else { return nil }
    put(String(decoding: pending.prefix(length), as: UTF8.self))
    return length
  }

  private mutating func put(_ character: String) {
    let width = character.displayWidth
    guard width > 0, column + width <= cells[row].count else { return }
    cells[row][column] = character
    if width == 2 { cells[row][column + 1] = "" }
    column += width
  }

  /// Any but a line feed is taken for a carriage return.
  private mutating func performControlCharacter(_ byte: UInt8) {
    if byte == UInt8(ascii: "\n") {
      row = min(row + 1, cells.count - 1)
    } else {
      column = 0
    }
  }

  /// Returns the sequence's length, or nil if it is not all there.
  private mutating func performEscapeSequence() -> Int? {
    let body = pending.dropFirst(2)
    let isQuery = pending.dropFirst().first == UInt8(ascii: "]")
    if isQuery {
      // A query ends with a backslash, and gets no answer here.
      guard let end = body.firstIndex(of: UInt8(ascii: "\\")) else { return nil }
      return pending[...end].count
    }
    // Digits and punctuation are parameters. The first byte from "@" on is the command.
    guard let end = body.firstIndex(where: { $0 >= UInt8(ascii: "@") }) else { return nil }
    perform(Unicode.Scalar(body[end]), parameters: String(decoding: body[..<end], as: UTF8.self))
    return pending[...end].count
  }

  private mutating func perform(_ command: Unicode.Scalar, parameters: String) {
    // Rows and columns count from 1, which is also what a missing number means.
    let numbers = parameters.split(separator: ";").compactMap { Int($0) }
    let firstNumber = numbers.first ?? 1
    let secondNumber = numbers.dropFirst().first ?? 1
    switch command {
    case "H":
      row = min(firstNumber, cells.count) - 1
      column = secondNumber - 1
    case "G": column = max(0, firstNumber - 1)
    case "K": clear(row: row)
    case "h": set(mode: parameters, isOn: true)
    case "l": set(mode: parameters, isOn: false)
    default: break
    }
  }

  private mutating func set(mode: String, isOn: Bool) {
    modes[mode] = isOn
    if mode == Self.frameMode { isAtEndOfFrame = !isOn }
    // Leaving the alternate screen goes back to the shell's, which these tests take to be empty.
    if mode == Self.alternateScreenMode {
      for index in cells.indices { clear(row: index) }
      column = 0
      row = 0
    }
  }

  private mutating func clear(row index: Int) { cells[index] = Array(repeating: " ", count: cells[index].count) }
}
