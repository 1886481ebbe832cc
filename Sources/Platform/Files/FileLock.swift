/// An exclusive lock between processes, which the system frees if its holder dies.
package enum FileLock {
  /// Runs `body` while holding the lock at `path`. Nil if the lock was still taken at `deadline`.
  ///
  /// The lock's file has the read and write permissions of its folder, so whoever shares the folder shares the lock.
  package static func holding<Value>(_ path: FilePath, until deadline: Deadline, _ body: () throws -> Value) throws
    -> Value?
  {
    let file = try open(path)
    var backoff = Backoff(from: .milliseconds(1), to: .milliseconds(20))
    while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK || errno == EINTR else { throw SystemError("lock", path) }
      guard backoff.wait(until: deadline) else { return nil }
    }
    defer { flock(file.number, LOCK_UN) }
    return try body()
  }

  /// Runs `body` while nobody holds the lock at `path` for themselves alone.
  ///
  /// It runs all the same at `deadline`, or if the lock cannot be opened, as in a repository that is read-only.
  package static func sharing<Value>(_ path: FilePath, until deadline: Deadline, _ body: () throws -> Value) rethrows
    -> Value
  {
    guard let file = try? open(path) else { return try body() }
    var backoff = Backoff(from: .milliseconds(1), to: .milliseconds(20))
    while flock(file.number, LOCK_SH | LOCK_NB) != 0, backoff.wait(until: deadline) {}
    defer { flock(file.number, LOCK_UN) }
    return try body()
  }

  private static func open(_ path: FilePath) throws(SystemError) -> Descriptor {
    let file: Descriptor
    do {
      file = try Descriptor(opening: path, O_RDWR | O_CREAT | O_NOFOLLOW, toDo: "lock")
    } catch {
      // Another user's file may not have its permissions yet. Except over a network, reading it is enough to lock it.
      guard error.code == EACCES else { throw error }
      guard let readable = try? Descriptor(opening: path, O_RDONLY | O_NOFOLLOW, toDo: "lock") else { throw error }
      return readable
    }
    try copyFolderPermissions(to: path)
    return file
  }

  private static func copyFolderPermissions(to path: FilePath) throws(SystemError) {
    let files = FileSystem()
    guard let folder = try files.status(of: path.parent), folder.kind == .folder else { return }
    guard let lock = try files.status(of: path) else { return }
    let readAndWriteBits = 0o666
    try files.setPermissions(folder.permissions & readAndWriteBits, of: path, having: lock)
  }
}
