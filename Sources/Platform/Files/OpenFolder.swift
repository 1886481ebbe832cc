/// A folder held open, so that looking at thousands of its files does not walk its path for each.
///
/// Threads that share one contend for it, so each should open its own.
package struct OpenFolder {
  private let descriptor: Descriptor

  package init(_ path: FilePath) throws(SystemError) {
    descriptor = try Descriptor(opening: path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW, toDo: "list")
  }

  /// Nil if there is nothing to be seen under that name.
  package func fingerprint(of name: UnsafePointer<CChar>) -> FileStatus.Fingerprint? {
    var status = stat()
    return fstatat(descriptor.number, name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? FileStatus.Fingerprint(status) : nil
  }

  /// Reads a regular file onto the end of `bytes`, and returns its status from before the read.
  ///
  /// Nil if anything at all is in the way. `FileSystem.contents` then tells what.
  package func read(_ name: String, limit: Int, onto bytes: inout [UInt8]) -> FileStatus? {
    let file = openat(descriptor.number, name, FileSystem.readingFlags | O_CLOEXEC)
    guard file >= 0 else { return nil }
    defer { close(file) }
    var raw = stat()
    guard fstat(file, &raw) == 0 else { return nil }
    let status = FileStatus(raw)
    guard status.kind == .file, status.size <= limit else { return nil }

    let start = bytes.count
    // One byte more shows a file that has grown meanwhile.
    let room = status.size + 1
    bytes += repeatElement(0, count: room)
    let count = bytes.withUnsafeMutableBytes { pread(file, $0.baseAddress?.advanced(by: start), room, 0) }
    guard count == status.size else {
      bytes.removeLast(room)
      return nil
    }
    bytes.removeLast()
    return status
  }
}
