// Everything that differs between Linux and macOS is in this file.

#if canImport(Glibc)
  @_exported import Glibc

  enum Libc {
    /// `POSIX_SPAWN_SETSID`, which glibc hides behind `_GNU_SOURCE`.
    static let spawnInNewSession: Int32 = 0x80
    static let windowSizeRequest = UInt(TIOCGWINSZ)
    static let leaveTimeAlone = (1 << 30) - 2

    static func modificationTime(of status: stat) -> timespec { status.st_mtim }
    static func emptyFileActions() -> posix_spawn_file_actions_t { posix_spawn_file_actions_t() }
    static func emptySpawnAttributes() -> posix_spawnattr_t { posix_spawnattr_t() }
    static func executablePath() -> String { "/proc/self/exe" }

    static func startDetachedThread(_ argument: UnsafeMutableRawPointer) -> Bool {
      var thread = pthread_t()
      let status = pthread_create(&thread, nil, { $0.flatMap(BackgroundThread.enter) }, argument)
      return status == 0 && pthread_detach(thread) == 0
    }
  }
#elseif canImport(Darwin)
  @_exported import Darwin
  import MachO

  enum Libc {
    static let spawnInNewSession: Int32 = 0x400
    static let windowSizeRequest = TIOCGWINSZ
    static let leaveTimeAlone = -2

    static func modificationTime(of status: stat) -> timespec { status.st_mtimespec }
    static func emptyFileActions() -> posix_spawn_file_actions_t? { nil }
    static func emptySpawnAttributes() -> posix_spawnattr_t? { nil }

    static func executablePath() -> String {
      var size = UInt32(PATH_MAX)
      var buffer = [CChar](repeating: 0, count: Int(size) + 1)
      _NSGetExecutablePath(&buffer, &size)
      return String(decoding: buffer.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
    }

    static func startDetachedThread(_ argument: UnsafeMutableRawPointer) -> Bool {
      var thread: pthread_t?
      guard pthread_create(&thread, nil, { BackgroundThread.enter($0) }, argument) == 0, let thread else {
        return false
      }
      return pthread_detach(thread) == 0
    }
  }
#endif
