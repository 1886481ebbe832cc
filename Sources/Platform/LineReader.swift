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
    var (line, length) = ([UInt8](), 0)
    while true {
      if unread.isEmpty {
        // The parent may have left the pipe non-blocking.
        var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        _ = retryingOnInterrupt { poll(&request, 1, -1) }
        unread = Descriptor.readAvailable(from: STDIN_FILENO)[...]
        if unread.isEmpty, length == 0 { return nil }
      }
      let part = unread.prefix { $0 != 0x0A }
      let isLast = unread.isEmpty || part.count < unread.count
      unread = unread.dropFirst(part.count + 1)
      length += part.count
      if length <= limit { line += part }
      if isLast { return length > limit ? .tooLong : .bytes(line) }
    }
  }
}
