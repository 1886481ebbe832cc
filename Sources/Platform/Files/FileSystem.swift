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

  let intercept: Interceptor?
  var sharing: Sharing?

  /// How a file is opened for reading. Without `O_NONBLOCK`, opening a named pipe would wait for a writer.
  static let readingFlags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK

  package init(intercept: Interceptor? = nil) { self.intercept = intercept }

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

  /// Reads a regular file of at most `limit` bytes, or tells why it did not.
  package func contents(of path: FilePath, limit: Int) throws(SystemError) -> Contents {
    try intercept?("read", path)
    let file: Descriptor
    do {
      file = try Descriptor(opening: path, Self.readingFlags, toDo: "read")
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
    guard let bytes = try read(path) else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The last bytes of a file, or nil if it is missing.
  package func readEnd(of path: FilePath, count: Int) throws(SystemError) -> [UInt8]? {
    guard let size = try status(of: path)?.size else { return nil }
    let file = try Descriptor(opening: path, Self.readingFlags, toDo: "read")
    defer { withExtendedLifetime(file) {} }
    guard lseek(file.number, off_t(max(0, size - count)), SEEK_SET) >= 0 else { throw SystemError("read", path) }
    guard let bytes = Descriptor.readAll(from: file.number, expecting: min(size, count), limit: count) else {
      throw SystemError("read", path)
    }
    return bytes
  }

  /// At most `count` bytes from the start of a file.
  package func readStart(of path: FilePath, count: Int) throws(SystemError) -> [UInt8] {
    let file = try Descriptor(opening: path, Self.readingFlags, toDo: "read")
    return withExtendedLifetime(file) { Array(Descriptor.readAvailable(from: file.number).prefix(count)) }
  }

  /// Whatever a path that the user gave leads to, be it through a link or from a pipe. Nil if it is past `limit`.
  package func readStream(_ path: FilePath, limit: Int) throws(SystemError) -> [UInt8]? {
    try intercept?("read", path)
    let file = try Descriptor(opening: path, O_RDONLY, toDo: "read")
    defer { withExtendedLifetime(file) {} }
    var status = stat()
    let isSizeKnown = fstat(file.number, &status) == 0
    if isSizeKnown, status.st_size > limit { return nil }
    guard let bytes = Descriptor.readAll(from: file.number, expecting: Int(status.st_size), limit: limit) else {
      throw SystemError("read", path)
    }
    return bytes.count > limit ? nil : bytes
  }

  /// What a folder holds, in no order. A missing folder holds nothing.
  ///
  /// - Parameter isKnown: Is given the name of each regular file, and returns true to leave the file out. No string
  ///   is made of such a name, which saves time in a large folder.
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
      let cName = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
      let kind: FileStatus.Kind =
        switch Int(entry.pointee.d_type) {
        case Int(DT_REG): .file
        case Int(DT_DIR): .folder
        // Some file systems give no type with the name.
        default: try status(of: folder.appending(String(cString: cName)))?.kind ?? .other
        }
      if kind == .file, isKnown(UnsafeRawBufferPointer(start: cName, count: strlen(cName))) { continue }
      let name = String(cString: cName)
      if name != ".", name != ".." { entries.append(Entry(name: name, kind: kind)) }
    }
    return entries
  }
}
