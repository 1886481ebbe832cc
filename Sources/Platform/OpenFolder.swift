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
    let file = openat(descriptor.number, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
    guard file >= 0 else { return nil }
    defer { close(file) }
    var raw = stat()
    guard fstat(file, &raw) == 0, case let status = FileStatus(raw), status.kind == .file, status.size <= limit else {
      return nil
    }
    let start = bytes.count
    // One byte more shows a file that has grown meanwhile.
    bytes += repeatElement(0, count: status.size + 1)
    let isWhole =
      bytes.withUnsafeMutableBytes { pread(file, $0.baseAddress?.advanced(by: start), status.size + 1, 0) }
      == status.size
    bytes.removeLast(isWhole ? 1 : status.size + 1)
    return isWhole ? status : nil
  }
}
