import TransitKit
import UnicodeText

/// Splits text with LF line ends into rows and cells.
struct CSVScanner {
  private let bytes: [UInt8]
  private let separator: UInt8
  private var position = 0
  private var line = 1
  /// Whether the text ended inside a quoted cell.
  private(set) var isQuoteOpen = false
  /// The line of a row that is past the limit, at which the scanner has stopped.
  private(set) var lineOfOverlongRow: Int?

  init(_ bytes: [UInt8], separator: UInt8) {
    self.bytes = bytes
    self.separator = separator
  }

  /// Whether the last cell that was read ran to the very end of the text.
  var endsWithoutLineEnd: Bool { position > bytes.count }

  /// Reads the next row that has anything in it.
  mutating func nextRow() -> CSVTable.Row? {
    while position < bytes.count, lineOfOverlongRow == nil {
      var row = CSVTable.Row(line: line)
      let limit = position + Limits.importedValueBytes
      repeat {
        row.cells.append(nextCell())
      } while followsSeparator && position <= limit
      line += 1
      if position > limit {
        lineOfOverlongRow = row.line
      } else if isQuoteOpen || !row.cells.allSatisfy(\.isBlank) {
        return row
      }
    }
    return nil
  }

  private var followsSeparator: Bool { !endsWithoutLineEnd && bytes[position - 1] == separator }

  /// Reads a cell and the byte that ends it. Text after a closing quote is part of the cell.
  private mutating func nextCell() -> String {
    var text: [UInt8] = []
    if let first = bytes[position...].firstIndex(where: { $0 != InputByte.space }), bytes[first] == InputByte.quote {
      position = first + 1
      readQuoted(into: &text)
    }
    while position < bytes.count, bytes[position] != separator, bytes[position] != InputByte.lineFeed {
      text.append(bytes[position])
      position += 1
    }
    position += 1
    return String(decoding: FormulaGuard.removing(from: text), as: UTF8.self)
  }

  /// Reads up to and including the closing quote. Two quotes in a row stand for one.
  private mutating func readQuoted(into text: inout [UInt8]) {
    while position < bytes.count {
      let byte = bytes[position]
      position += 1
      if byte == InputByte.quote {
        let isDoubled = position < bytes.count && bytes[position] == InputByte.quote
        guard isDoubled else { return }
        position += 1
      } else if byte == InputByte.lineFeed {
        line += 1
      }
      text.append(byte)
    }
    isQuoteOpen = true
  }
}
