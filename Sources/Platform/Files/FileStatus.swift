/// What the file system knows of a path without opening it.
package struct FileStatus: Equatable, Sendable {
  package enum Kind: Sendable {
    case file, folder, symbolicLink, other
  }

  /// What changes whenever a file is written, replaced or made unreadable, unless that is within one tick of the clock.
  ///
  /// The change time is in it because a program can set the modification time back.
  package struct Fingerprint: Hashable, Sendable, BitwiseCopyable {
    private var inode: UInt64 = 0
    private var size: Int64 = -1
    /// Nanoseconds since 1970.
    private var modified: Int64 = 0
    private var changed: Int64 = 0

    /// A fingerprint that no file has.
    package init() {}

    init(_ status: stat) {
      inode = UInt64(status.st_ino)
      size = Int64(status.st_size)
      let times = Libc.times(of: status)
      modified = SystemClock.nanoseconds(times.modified)
      changed = SystemClock.nanoseconds(times.changed)
    }

    /// Whether a write after `time`, in milliseconds since 1970, is sure to give another fingerprint.
    ///
    /// Clocks for file times tick every 10 ms or faster, except where they have no fraction: there it can be 2 s.
    package func isSettled(by time: Int64) -> Bool {
      let lastChangeInMilliseconds = max(modified, changed) / 1_000_000
      let clockMayBeCoarse = changed.isMultiple(of: 10_000_000)
      let marginInMilliseconds: Int64 = clockMayBeCoarse ? 2100 : 50
      return lastChangeInMilliseconds + marginInMilliseconds < time
    }
  }

  package let kind: Kind
  package let size: Int
  package let permissions: Int
  /// Milliseconds since 1970.
  package let modified: Int64
  package let fingerprint: Fingerprint
  private let owner: uid_t

  package var isExecutable: Bool { permissions & Int(S_IXUSR) != 0 }
  package var belongsToUser: Bool { owner == geteuid() }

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
    modified = SystemClock.milliseconds(Libc.times(of: status).modified)
    fingerprint = Fingerprint(status)
    owner = status.st_uid
  }
}
