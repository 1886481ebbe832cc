import UnicodeText

/// As much of a terminal as it takes to know what the board has drawn.
struct Screen {
  private var cells: [[String]]
  private var (x, y) = (0, 0)
  private var modes: [String: Bool] = [:]
  private var pending: ArraySlice<UInt8> = []

  init(columns: Int, rows: Int) { cells = Array(repeating: Array(repeating: " ", count: columns), count: rows) }

  var text: String { cells.map { $0.joined() }.joined(separator: "\n") }

  /// Whether the cursor shows, lines wrap, and every other private mode is off.
  var isPlain: Bool { modes.allSatisfy { ["?25", "?7"].contains($0) == $1 } }

  func position(of text: String) -> (x: Int, y: Int)? {
    for (y, row) in cells.enumerated() {
      let line = row.joined()
      if let range = line.firstRange(of: text) { return (String(line[..<range.lowerBound]).displayWidth, y) }
    }
    return nil
  }

  mutating func receive(_ bytes: [UInt8]) {
    pending += bytes
    while let length = step() { pending = pending.dropFirst(length) }
  }

  /// Acts on the first character or sequence and returns its length, or nil if it is not all there.
  private mutating func step() -> Int? {
    guard let first = pending.first else { return nil }
    if first == 0x1B {
      let isQuery = pending.dropFirst().first == UInt8(ascii: "]")
      guard let end = pending.dropFirst(2).firstIndex(where: { isQuery ? $0 == 0x5C : $0 >= 0x40 }) else { return nil }
      if !isQuery {
        perform(Unicode.Scalar(pending[end]), String(decoding: pending[..<end].dropFirst(2), as: UTF8.self))
      }
      return end + 1 - pending.startIndex
    }
    let length = max(1, (~first).leadingZeroBitCount)
    guard pending.count >= length else { return nil }
    let text = String(decoding: pending.prefix(length), as: UTF8.self)
    if first < 0x20 {
      (x, y) = first == 0x0A ? (x, min(y + 1, cells.count - 1)) : (0, y)
    } else if case let width = text.displayWidth, width > 0, x + width <= cells[y].count {
      cells[y].replaceSubrange(x..<x + width, with: [text, ""].prefix(width))
      x += width
    }
    return length
  }

  private mutating func perform(_ command: Unicode.Scalar, _ parameters: String) {
    let numbers = parameters.split(separator: ";").compactMap { Int($0) } + [1, 1]
    switch command {
    case "H": (y, x) = (min(numbers[0], cells.count) - 1, numbers[1] - 1)
    case "G": x = max(0, numbers[0] - 1)
    case "K": cells[y] = cells[y].map { _ in " " }
    case "h", "l":
      modes[parameters] = command == "h"
      // Leaving the alternate screen goes back to the shell's, which these tests take to be empty.
      if parameters == "?1049" { (cells, x, y) = (cells.map { $0.map { _ in " " } }, 0, 0) }
    default: break
    }
  }
}
