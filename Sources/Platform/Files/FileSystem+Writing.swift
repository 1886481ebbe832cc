extension FileSystem {
  /// Creates a folder and those above it, unless they exist. The folder itself is shared even if it was there.
  package func createFolder(_ path: FilePath) throws(SystemError) {
    try intercept?("create", path)
    if mkdir(path.string, 0o777) != 0, errno != EEXIST {
      guard errno == ENOENT, path.parent != path else { throw SystemError("create", path) }
      try createFolder(path.parent)
      guard mkdir(path.string, 0o777) == 0 || errno == EEXIST else { throw SystemError("create", path) }
    }
    try applySharing(to: path)
  }

  /// Writes a file in place. A failure can leave it incomplete, so this is for files that nothing reads yet.
  ///
  /// - Parameter permissions: Exactly what the file gets. Without them, the umask and any sharing decide.
  package func write(
    _ bytes: [UInt8], to path: FilePath, permissions: Int? = nil, modified: Int64? = nil, durably: Bool = false
  ) throws(SystemError) {
    try write(bytes, to: path, at: 0, durably: durably) { file in
      if let permissions, !Self.setPermissions(permissions, ofOpenFile: file) { return false }
      if let modified, !Self.setModificationTime(modified, ofOpenFile: file) { return false }
      return true
    }
  }

  /// False on failure, with `errno` set. It is no failure if the file system or the file's owner does not allow it.
  private static func setPermissions(_ permissions: Int, ofOpenFile file: Int32) -> Bool {
    fchmod(file, mode_t(permissions)) == 0 || errno == EPERM
  }

  /// False on failure, with `errno` set.
  private static func setModificationTime(_ milliseconds: Int64, ofOpenFile file: Int32) -> Bool {
    let accessed = timespec(tv_sec: 0, tv_nsec: Libc.leaveTimeAlone)
    let modified = timespec(tv_sec: Int(milliseconds / 1000), tv_nsec: Int(max(0, milliseconds % 1000)) * 1_000_000)
    return futimens(file, [accessed, modified]) == 0
  }

  /// Cuts a file at `offset` and writes `bytes` there.
  package func write(_ bytes: [UInt8], to path: FilePath, at offset: Int, durably: Bool) throws(SystemError) {
    try write(bytes, to: path, at: offset, durably: durably) { _ in true }
  }

  /// Replaces a file in one step, by way of a temporary file beside it.
  package func replace(
    _ path: FilePath, with bytes: [UInt8], permissions: Int? = nil, modified: Int64? = nil, durably: Bool = false
  ) throws(SystemError) {
    try replace(path) { temporary throws(SystemError) in
      try write(bytes, to: temporary, permissions: permissions, modified: modified, durably: durably)
    }
  }

  /// Replaces a file in one step with a program. Whoever may read it may run it.
  package func replace(_ path: FilePath, withProgram bytes: [UInt8]) throws(SystemError) {
    try replace(path) { temporary throws(SystemError) in
      try write(bytes, to: temporary)
      guard let status = try status(of: temporary) else { throw SystemError("write", temporary, code: ENOENT) }
      try setPermissions(Sharing.lettingReadersExecute(status.permissions), of: temporary, having: status)
    }
  }

  /// Puts a symbolic link in the place of another, or of an empty folder. Several processes may do so at once.
  package func replace(_ path: FilePath, withLinkTo target: FilePath) throws(SystemError) {
    if try status(of: path)?.kind == .folder { try remove(path) }
    try replace(path) { temporary throws(SystemError) in try createLink(at: temporary, to: target) }
  }

  /// Copies a file or a symbolic link in one step, and makes its folder if need be. Its time and permissions stay.
  package func copy(_ source: FilePath, to target: FilePath) throws(SystemError) {
    guard let status = try status(of: source) else { throw SystemError("read", source, code: ENOENT) }
    try createFolder(target.parent)
    if status.kind == .symbolicLink { return try replace(target, withLinkTo: destination(ofLink: source)) }
    guard let bytes = try read(source) else { throw SystemError("read", source, code: ENOENT) }
    if try self.status(of: target)?.kind == .file, try read(target) == bytes { return }
    try replace(target, with: bytes, permissions: status.permissions, modified: status.modified)
  }

  package func destination(ofLink link: FilePath) throws(SystemError) -> FilePath {
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    let length = readlink(link.string, &buffer, buffer.count)
    guard length >= 0 else { throw SystemError("read", link) }
    return FilePath(String(decoding: buffer[..<length].map(UInt8.init(bitPattern:)), as: UTF8.self))
  }

  private func replace(_ path: FilePath, preparing prepare: (FilePath) throws(SystemError) -> Void) throws(SystemError)
  {
    let temporary = Self.temporaryName(for: path)
    do {
      try prepare(temporary)
      try move(temporary, to: path)
    } catch {
      // `path` is untouched, so there is nothing to undo. The first error is the one that says what went wrong.
      try? remove(temporary)
      throw error
    }
  }

  static func temporaryName(for path: FilePath) -> FilePath { FilePath("\(path).\(UInt32.random(in: 0 ... .max)).tmp") }

  /// Puts everything that was written to a folder's file system on disk, which beats flushing thousands of files.
  package func flushAll(in folder: FilePath) throws(SystemError) {
    try intercept?("flush", folder)
    let file = try Descriptor(opening: folder, O_RDONLY, toDo: "flush")
    defer { withExtendedLifetime(file) {} }
    guard Libc.flushFileSystem(of: file.number) else { throw SystemError("flush", folder) }
  }

  package func move(_ source: FilePath, to target: FilePath) throws(SystemError) {
    try intercept?("replace", target)
    guard rename(source.string, target.string) == 0 else { throw SystemError("replace", target) }
  }

  /// Removes a file, a link or an empty folder, unless it is gone already.
  package func remove(_ path: FilePath) throws(SystemError) {
    try intercept?("remove", path)
    if unlink(path.string) == 0 || errno == ENOENT { return }
    let error = SystemError("remove", path)
    guard rmdir(path.string) == 0 else { throw error }
  }

  package func createLink(at path: FilePath, to target: FilePath) throws(SystemError) {
    try intercept?("create", path)
    guard symlink(target.string, path.string) == 0 else { throw SystemError("create", path) }
  }

  /// Gives a file a second name. Returns false if the file system or the file's owner does not allow that.
  package func createHardLink(at path: FilePath, to existing: FilePath) -> Bool {
    link(existing.string, path.string) == 0
  }

  /// - Parameter finish: Is given the open file after the last byte. It returns false on failure, with `errno` set.
  private func write(_ bytes: [UInt8], to path: FilePath, at offset: Int, durably: Bool, finish: (Int32) -> Bool)
    throws(SystemError)
  {
    try intercept?("create", path)
    let file = try Descriptor(opening: path, O_WRONLY | O_CREAT | O_NOFOLLOW, toDo: "write")
    defer { withExtendedLifetime(file) {} }
    try applySharing(to: path)
    guard ftruncate(file.number, off_t(offset)) == 0 else { throw SystemError("write", path) }
    guard lseek(file.number, off_t(offset), SEEK_SET) >= 0 else { throw SystemError("write", path) }
    // An intercepted write goes in two halves, so that a test can break it off midway as a full disk would.
    let half = intercept == nil ? bytes.count : bytes.count / 2
    guard Descriptor.writeAll(bytes[..<half], to: file.number) else { throw SystemError("write", path) }
    try intercept?("write", path)
    guard Descriptor.writeAll(bytes[half...], to: file.number) else { throw SystemError("write", path) }
    guard finish(file.number) else { throw SystemError("write", path) }
    guard durably else { return }
    try intercept?("flush", path)
    guard Libc.flush(file.number) else { throw SystemError("flush", path) }
  }
}
