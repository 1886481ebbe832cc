/// Reads standard input a line at a time, and never holds more than a limit.
package struct LineReader {
  package enum Line {
    case bytes([UInt8])
    case tooLong
  }

  private let limit: Int
  private var unread: ArraySlice<UInt8> = []

  package init(limit: Int) { self.limit = limit }

  /// Nil at the end of input.
  package mutating func next() -> Line? {
    var line: [UInt8] = []
    var length = 0
    while true {
      if unread.isEmpty { unread = Self.waitForInput()[...] }
      let isAtEndOfInput = unread.isEmpty
      if isAtEndOfInput, length == 0 { return nil }

      let part = unread.prefix { $0 != UInt8(ascii: "\n") }
      let isAtEndOfLine = part.count < unread.count
      unread = unread.dropFirst(part.count + 1)
      length += part.count
      if length <= limit { line += part }
      if isAtEndOfInput || isAtEndOfLine { return length > limit ? .tooLong : .bytes(line) }
    }
  }

  /// Empty at the end of input.
  private static func waitForInput() -> [UInt8] {
    // The parent may have left the pipe non-blocking.
    var requests = [pollfd(STDIN_FILENO, awaiting: POLLIN)]
    repeat {
      errno = 0
      Libc.waitForInput(&requests, milliseconds: -1)
    } while errno == EINTR
    return Descriptor.readAvailable(from: STDIN_FILENO)
  }
}
