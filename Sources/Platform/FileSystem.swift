/// The file operations that Transit uses. None follows a symbolic link in a path's last component.
package struct FileSystem: Sendable {
  /// Called before each operation with its name and path. A test throws from it to make that operation fail.
  package typealias Interceptor = @Sendable (_ operation: String, FilePath) throws(SystemError) -> Void

  package struct Entry: Sendable {
    package let name: String
    package let kind: FileStatus.Kind
  }

  /// The result of a read that has a limit.
  package enum Contents: Sendable {
    case bytes([UInt8], FileStatus)
    case missing
    case tooLarge(FileStatus)
    /// A link, folder, pipe or device.
    case notAFile
  }

  private let intercept: Interceptor?

  package init(intercept: Interceptor? = nil) { self.intercept = intercept }

  // MARK: Reading

  /// Nil if nothing is at `path`.
  package func status(of path: FilePath) throws(SystemError) -> FileStatus? {
    try intercept?("examine", path)
    var status = stat()
    if lstat(path.string, &status) == 0 { return FileStatus(status) }
    let error = SystemError("examine", path)
    guard error.isMissingFile else { throw error }
    return nil
  }

  package func exists(_ path: FilePath) throws(SystemError) -> Bool { try status(of: path) != nil }

  package func contents(of path: FilePath, limit: Int) throws(SystemError) -> Contents {
    try intercept?("read", path)
    let file: Descriptor
    do {
      // Without O_NONBLOCK, opening a named pipe would wait for a writer.
      file = try Descriptor(opening: path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, toDo: "read")
    } catch {
      if error.isMissingFile { return .missing }
      if error.code == ELOOP { return .notAFile }
      throw error
    }
    defer { withExtendedLifetime(file) {} }
    var raw = stat()
    guard fstat(file.number, &raw) == 0 else { throw SystemError("examine", path) }
    let status = FileStatus(raw)
    guard status.kind == .file else { return .notAFile }
    guard status.size <= limit else { return .tooLarge(status) }
    guard let bytes = Descriptor.readAll(from: file.number, expecting: status.size, limit: limit) else {
      throw SystemError("read", path)
    }
    return bytes.count > limit ? .tooLarge(status) : .bytes(bytes, status)
  }

  /// The bytes of a file, or nil if it is missing. Anything else in its place is an error.
  package func read(_ path: FilePath, limit: Int = 1 << 31) throws(SystemError) -> [UInt8]? {
    switch try contents(of: path, limit: limit) {
    case .bytes(let bytes, _): return bytes
    case .missing: return nil
    case .tooLarge: throw SystemError("read", path, code: EFBIG)
    case .notAFile: throw SystemError("read", path, code: EINVAL)
    }
  }

  package func readText(_ path: FilePath) throws(SystemError) -> String? {
    try read(path).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Whatever a path that the user gave leads to, be it through a link or from a pipe. Nil if it is past `limit`.
  package func readStream(_ path: FilePath, limit: Int) throws(SystemError) -> [UInt8]? {
    try intercept?("read", path)
    let file = try Descriptor(opening: path, O_RDONLY, toDo: "read")
    defer { withExtendedLifetime(file) {} }
    var status = stat()
    guard fstat(file.number, &status) != 0 || status.st_size <= limit else { return nil }
    guard let bytes = Descriptor.readAll(from: file.number, expecting: Int(status.st_size), limit: limit) else {
      throw SystemError("read", path)
    }
    return bytes.count > limit ? nil : bytes
  }

  /// What a folder holds, in no order. A missing folder holds nothing.
  ///
  /// - Parameter isKnown: Is shown the name of each regular file, and has it left out before a string is made of it.
  package func entries(of folder: FilePath, omitting isKnown: (UnsafeRawBufferPointer) -> Bool = { _ in false })
    throws(SystemError) -> [Entry]
  {
    try intercept?("list", folder)
    guard let stream = opendir(folder.string) else {
      let error = SystemError("list", folder)
      guard error.isMissingFile else { throw error }
      return []
    }
    defer { closedir(stream) }
    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var entries: [Entry] = []
    while let entry = readdir(stream) {
      let start = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
      let kind: FileStatus.Kind =
        switch Int(entry.pointee.d_type) {
        case Int(DT_REG): .file
        case Int(DT_DIR): .folder
        default: try status(of: folder.appending(String(cString: start)))?.kind ?? .other
        }
      if kind == .file, isKnown(UnsafeRawBufferPointer(start: start, count: strlen(start))) { continue }
      let name = String(cString: start)
      if name != ".", name != ".." { entries.append(Entry(name: name, kind: kind)) }
    }
    return entries
  }

  // MARK: Writing

  /// Creates a folder and those above it, unless they exist.
  package func createFolder(_ path: FilePath) throws(SystemError) {
    try intercept?("create", path)
    if mkdir(path.string, 0o777) == 0 || errno == EEXIST { return }
    guard errno == ENOENT, path.parent != path else { throw SystemError("create", path) }
    try createFolder(path.parent)
    guard mkdir(path.string, 0o777) == 0 || errno == EEXIST else { throw SystemError("create", path) }
  }

  /// Writes a file in place. A failure can leave it incomplete, so this is for files that nothing reads yet.
  package func write(
    _ bytes: [UInt8], to path: FilePath, permissions: Int? = nil, modified: Int64? = nil, durably: Bool = false
  ) throws(SystemError) {
    try write(bytes, to: path, at: 0, durably: durably) { file in
      if let permissions, fchmod(file, mode_t(permissions)) != 0, errno != EPERM { return false }
      guard let modified else { return true }
      let times = [
        timespec(tv_sec: 0, tv_nsec: Libc.leaveTimeAlone),
        timespec(tv_sec: Int(modified / 1000), tv_nsec: Int(max(0, modified % 1000)) * 1_000_000),
      ]
      return futimens(file, times) == 0
    }
  }

  /// Cuts a file at `offset` and writes `bytes` there.
  package func write(_ bytes: [UInt8], to path: FilePath, at offset: Int, durably: Bool) throws(SystemError) {
    try write(bytes, to: path, at: offset, durably: durably) { _ in true }
  }

  /// Replaces a file in one step, by way of a temporary file beside it.
  package func replace(
    _ path: FilePath, with bytes: [UInt8], permissions: Int? = nil, modified: Int64? = nil, durably: Bool = false
  )
    throws(SystemError)
  {
    let temporary = Self.temporaryName(for: path)
    do {
      try write(bytes, to: temporary, permissions: permissions, modified: modified, durably: durably)
      try move(temporary, to: path)
    } catch {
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

  private func write(_ bytes: [UInt8], to path: FilePath, at offset: Int, durably: Bool, finish: (Int32) -> Bool)
    throws(SystemError)
  {
    try intercept?("create", path)
    let file = try Descriptor(opening: path, O_WRONLY | O_CREAT | O_NOFOLLOW, toDo: "write")
    defer { withExtendedLifetime(file) {} }
    guard ftruncate(file.number, off_t(offset)) == 0, lseek(file.number, off_t(offset), SEEK_SET) >= 0 else {
      throw SystemError("write", path)
    }
    // An intercepted write goes in two halves, so that a test can break it off midway as a full disk would.
    let half = intercept == nil ? bytes.count : bytes.count / 2
    guard Descriptor.writeAll(bytes[..<half], to: file.number) else { throw SystemError("write", path) }
    try intercept?("write", path)
    guard Descriptor.writeAll(bytes[half...], to: file.number), finish(file.number) else {
      throw SystemError("write", path)
    }
    guard durably else { return }
    try intercept?("flush", path)
    guard fsync(file.number) == 0 else { throw SystemError("flush", path) }
  }
}
