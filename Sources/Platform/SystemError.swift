/// A failed system call, with what was being done and to what.
package struct SystemError: Error, CustomStringConvertible {
  package let operation: String
  package let subject: String
  package let code: Int32

  package init(_ operation: String, _ subject: some CustomStringConvertible, code: Int32 = errno) {
    self.operation = operation
    self.subject = subject.description
    self.code = code
  }

  package var reason: String { String(cString: strerror(code)) }
  package var description: String { "Could not \(operation) \(subject): \(reason)." }

  package var isMissingFile: Bool { code == ENOENT || code == ENOTDIR }
  package var isAcrossDevices: Bool { code == EXDEV }
  package var isClosedPipe: Bool { code == EPIPE }
  package var isOutOfSpace: Bool { code == ENOSPC || code == EDQUOT || code == EFBIG }
  package var isForbidden: Bool { code == EACCES || code == EPERM || code == EROFS }
}

/// Repeats a system call that a signal interrupted.
func retryingOnInterrupt<Value: BinaryInteger>(_ call: () -> Value) -> Value {
  while true {
    let result = call()
    if result != -1 || errno != EINTR { return result }
  }
}
