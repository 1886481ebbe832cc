// Everything that differs between Linux and macOS is in this file.

#if canImport(Glibc)
  @_exported import Glibc

  enum Libc {
    /// `POSIX_SPAWN_SETSID`, which glibc hides behind `_GNU_SOURCE`.
    static let spawnInNewSession: Int32 = 0x80
    static let windowSizeRequest = UInt(TIOCGWINSZ)
    static let leaveTimeAlone = (1 << 30) - 2
    static let memoryLimits = [Int32(RLIMIT_AS.rawValue), Int32(RLIMIT_DATA.rawValue)]

    static func times(of status: stat) -> (modified: timespec, changed: timespec) { (status.st_mtim, status.st_ctim) }
    static func emptyFileActions() -> posix_spawn_file_actions_t { posix_spawn_file_actions_t() }
    static func emptySpawnAttributes() -> posix_spawnattr_t { posix_spawnattr_t() }
    static func executablePath() -> String { "/proc/self/exe" }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread = pthread_t()
      return pthread_create(&thread, nil, { $0.flatMap(BackgroundThread.enter) }, argument) == 0 ? thread : nil
    }

    /// Starts a thread and keeps it off this one's core. Linux often starts it there, and moves it only after a short job is over.
    static func startThreadOnAnotherCore(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      // Looked up first, because the new thread may hold the loader's lock.
      let (get, set, core) = affinityFunctions
      guard let thread = startThread(argument) else { return nil }
      var cores = [UInt64](repeating: 0, count: 16)
      guard let own = core.map({ Int($0()) }), (0..<1024).contains(own), get?(pthread_self(), 128, &cores) == 0 else {
        return thread
      }
      cores[own / 64] &= ~(1 << UInt64(own % 64))
      // With no other core this fails, and the thread stays.
      _ = set?(thread, 128, &cores)
      return thread
    }

    private typealias Affinity = @convention(c) (pthread_t, Int, UnsafeMutablePointer<UInt64>) -> Int32

    private static let affinityFunctions = (
      hidden("pthread_getaffinity_np", as: Affinity.self), hidden("pthread_setaffinity_np", as: Affinity.self),
      hidden("sched_getcpu", as: (@convention(c) () -> Int32).self)
    )

    /// Flushes the file system that a descriptor is on.
    static func flushFileSystem(of descriptor: Int32) -> Bool {
      hidden("syncfs", as: (@convention(c) (Int32) -> Int32).self)?(descriptor) == 0
    }

    /// A function that glibc's headers hide behind `_GNU_SOURCE`.
    private static func hidden<Function>(_ name: String, as type: Function.Type) -> Function? {
      dlsym(nil, name).map { unsafeBitCast($0, to: type) }
    }

    /// A descriptor that reports changes to folders, if the system has one to give.
    static func startNotifier() -> Int32? {
      let descriptor = inotify_init1(O_NONBLOCK | O_CLOEXEC)
      return descriptor < 0 ? nil : descriptor
    }

    static func watch(_ folder: FilePath, with notifier: Int32) -> Int32 {
      let changes = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DONT_FOLLOW
      return inotify_add_watch(notifier, folder.string, UInt32(changes))
    }

    /// Each record is four 32-bit numbers (watch, mask, cookie, length) and a padded name.
    static func notices(in bytes: [UInt8]) -> [(watch: Int32, name: String, concernsFolder: Bool)] {
      var (notices, rest) = ([(watch: Int32, name: String, concernsFolder: Bool)](), bytes[...])
      while rest.count >= 16 {
        let fields = (0..<4).map { index in
          rest.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: index * 4, as: Int32.self) }
        }
        let name = rest.dropFirst(16).prefix(Int(fields[3]))
        notices.append(
          (
            fields[0], String(decoding: name.prefix { $0 != 0 }, as: UTF8.self),
            fields[1] & (IN_ISDIR | IN_Q_OVERFLOW) != 0
          ))
        rest = rest[name.endIndex...]
      }
      return notices
    }
  }
#elseif canImport(Darwin)
  @_exported import Darwin
  import MachO

  enum Libc {
    static let spawnInNewSession: Int32 = 0x400
    static let windowSizeRequest = TIOCGWINSZ
    static let leaveTimeAlone = -2
    static let memoryLimits = [RLIMIT_AS, RLIMIT_DATA]

    static func times(of status: stat) -> (modified: timespec, changed: timespec) {
      (status.st_mtimespec, status.st_ctimespec)
    }
    static func emptyFileActions() -> posix_spawn_file_actions_t? { nil }
    static func emptySpawnAttributes() -> posix_spawnattr_t? { nil }

    static func executablePath() -> String {
      var size = UInt32(PATH_MAX)
      var buffer = [CChar](repeating: 0, count: Int(size) + 1)
      _NSGetExecutablePath(&buffer, &size)
      return String(decoding: buffer.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
    }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread: pthread_t?
      return pthread_create(&thread, nil, { BackgroundThread.enter($0) }, argument) == 0 ? thread : nil
    }

    static func startThreadOnAnotherCore(_ argument: UnsafeMutableRawPointer) -> pthread_t? { startThread(argument) }

    static func flushFileSystem(of descriptor: Int32) -> Bool { fsync_volume_np(descriptor, SYNC_VOLUME_WAIT) == 0 }

    // kqueue would need a descriptor for every file, so folders are polled here.
    static func startNotifier() -> Int32? { nil }
    static func watch(_ folder: FilePath, with notifier: Int32) -> Int32 { -1 }
    static func notices(in bytes: [UInt8]) -> [(watch: Int32, name: String, concernsFolder: Bool)] { [] }
  }
#endif
