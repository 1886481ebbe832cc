/// Lets any thread wake one that waits for descriptors.
package final class Doorbell: Sendable {
  private let pipe: Pipe

  package init() throws(SystemError) {
    pipe = try Pipe()
    pipe.reader.makeNonBlocking()
    pipe.writer.makeNonBlocking()
  }

  /// It is readable from a ring until the next `silence`.
  package var descriptor: Int32 { pipe.reader.number }

  /// What a signal handler, which can hold no object, passes to `ring(_:with:)`.
  var button: Int32 { pipe.writer.number }

  package func ring() { Self.ring(button, with: 0) }

  static func ring(_ button: Int32, with byte: UInt8) {
    var byte = byte
    // If the pipe is full, it has been rung already.
    _ = write(button, &byte, 1)
  }

  /// - Returns: A byte for each ring since the last call.
  @discardableResult
  package func silence() -> [UInt8] { Descriptor.readAvailable(from: descriptor) }
}
