/// An open file or pipe, closed when the last reference goes.
final class Descriptor: Sendable {
  let number: Int32

  init(owning number: Int32) { self.number = number }

  /// - Parameter operation: The verb for the error, as in "Could not read".
  init(opening path: FilePath, _ flags: Int32, toDo operation: String) throws(SystemError) {
    let number = retryingOnInterrupt { open(path.string, flags | O_CLOEXEC, 0o666) }
    guard number >= 0 else { throw SystemError(operation, path) }
    self.number = number
  }

  deinit { close(number) }

  func makeNonBlocking() { _ = fcntl(number, F_SETFL, O_NONBLOCK) }

  /// Reads to the end, or until there is more than `limit`. Nil on failure, with `errno` set.
  static func readAll(from number: Int32, expecting size: Int = 0, limit: Int) -> [UInt8]? {
    // With one byte to spare, the read that finds the end needs no larger buffer.
    var bytes = [UInt8](repeating: 0, count: min(size, limit) + 1)
    var filled = 0
    while filled <= limit {
      if filled == bytes.count { bytes += repeatElement(0, count: max(4096, filled)) }
      let count = bytes.withUnsafeMutableBytes { buffer in
        retryingOnInterrupt { read(number, buffer.baseAddress?.advanced(by: filled), buffer.count - filled) }
      }
      if count < 0 { return nil }
      if count == 0 { break }
      filled += count
    }
    bytes.removeLast(bytes.count - filled)
    return bytes
  }

  /// What one read gives. Empty at the end, on failure, or if a descriptor that does not block has nothing.
  static func readAvailable(from number: Int32) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
      let result = retryingOnInterrupt { read(number, buffer.baseAddress, buffer.count) }
      count = max(0, result)
    }
  }

  /// Writes every byte. False on failure, with `errno` set.
  static func writeAll(_ bytes: ArraySlice<UInt8>, to number: Int32) -> Bool {
    bytes.withUnsafeBytes { writeAll($0, to: number) }
  }

  static func writeAll(_ bytes: UnsafeRawBufferPointer, to number: Int32) -> Bool {
    var rest = bytes
    while !rest.isEmpty {
      let count = retryingOnInterrupt { write(number, rest.baseAddress, rest.count) }
      if count >= 0 {
        rest = UnsafeRawBufferPointer(rebasing: rest[count...])
      } else if errno == EAGAIN {
        var request = pollfd(number, awaiting: POLLOUT)
        poll(&request, 1, -1)
      } else {
        return false
      }
    }
    return true
  }
}

extension pollfd {
  /// A request to `poll` for one kind of event. With no descriptor, `poll` passes over it.
  init(_ descriptor: Int32?, awaiting event: Int32) {
    self.init(fd: descriptor ?? -1, events: Int16(event), revents: 0)
  }

  var isReady: Bool { revents != 0 }
}
