/// What the file system knows of a path without opening it.
package struct FileStatus: Equatable, Sendable {
  package enum Kind: Sendable {
    case file, folder, symbolicLink, other
  }

  package let kind: Kind
  package let size: Int
  package let permissions: Int
  /// Milliseconds since 1970.
  package let modified: Int64

  package var isExecutable: Bool { permissions & 0o100 != 0 }

  init(_ status: stat) {
    kind =
      switch status.st_mode & S_IFMT {
      case S_IFREG: .file
      case S_IFDIR: .folder
      case S_IFLNK: .symbolicLink
      default: .other
      }
    size = Int(status.st_size)
    permissions = Int(status.st_mode & 0o7777)
    modified = SystemClock.milliseconds(Libc.modificationTime(of: status))
  }
}
