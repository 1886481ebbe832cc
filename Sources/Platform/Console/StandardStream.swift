/// Standard input, output or error.
package enum StandardStream: Int32, Sendable {
  case input, output, error

  package var isTerminal: Bool { isatty(rawValue) == 1 }

  /// The terminal's size in cells, if it is one and knows.
  package var windowSize: (columns: Int, rows: Int)? {
    var size = winsize()
    guard ioctl(rawValue, Libc.windowSizeRequest, &size) == 0 else { return nil }
    guard size.ws_col > 0 else { return nil }
    return (Int(size.ws_col), Int(size.ws_row))
  }

  package func write(_ text: String) throws(SystemError) {
    var text = text
    let isWritten = text.withUTF8 { Descriptor.writeAll(UnsafeRawBufferPointer($0), to: rawValue) }
    guard isWritten else { throw SystemError("write to", "standard \(self)") }
  }

  /// Reads to the end. Nil if there is more than `limit`.
  package func read(limit: Int) throws(SystemError) -> [UInt8]? {
    guard let bytes = Descriptor.readAll(from: rawValue, limit: limit) else {
      throw SystemError("read", "standard \(self)")
    }
    return bytes.count > limit ? nil : bytes
  }
}
