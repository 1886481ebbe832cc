/// An exclusive lock between processes, which the system frees if its holder dies.
package enum FileLock {
  /// Runs `body` while holding the lock at `path`. Nil if the lock was still taken at `deadline`.
  package static func holding<Value>(_ path: FilePath, until deadline: Deadline, _ body: () throws -> Value) throws
    -> Value?
  {
    let file = try Descriptor(opening: path, O_RDWR | O_CREAT | O_NOFOLLOW, toDo: "lock")
    var backoff = Backoff(from: .milliseconds(1), to: .milliseconds(20))
    while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK || errno == EINTR else { throw SystemError("lock", path) }
      guard backoff.wait(until: deadline) else { return nil }
    }
    defer { flock(file.number, LOCK_UN) }
    return try body()
  }
}
