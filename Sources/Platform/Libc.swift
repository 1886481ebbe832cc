// Everything that differs between Linux and macOS is in this file.

#if canImport(Glibc)
  @_exported import Glibc

  enum Libc {
    typealias SpawnAttributes = posix_spawnattr_t

    /// `POSIX_SPAWN_SETSID`, which glibc hides behind `_GNU_SOURCE`.
    static let spawnInNewSession: Int32 = 0x80
    static let windowSizeRequest = UInt(TIOCGWINSZ)
    /// `UTIME_OMIT`, a macro that Swift does not import.
    static let leaveTimeAlone = (1 << 30) - 2
    static let memoryLimits = [Int32(RLIMIT_AS.rawValue), Int32(RLIMIT_DATA.rawValue)]

    static func times(of status: stat) -> (modified: timespec, changed: timespec) { (status.st_mtim, status.st_ctim) }
    static func emptyFileActions() -> posix_spawn_file_actions_t { posix_spawn_file_actions_t() }
    static func emptySpawnAttributes() -> SpawnAttributes { posix_spawnattr_t() }
    static func executablePath() -> String { "/proc/self/exe" }
    /// The program that opens an address. Without a display it would start a browser that needs the terminal.
    static func opener(hasDisplay: Bool) -> String? { hasDisplay ? "xdg-open" : nil }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread = pthread_t()
      let status = pthread_create(&thread, nil, { $0.flatMap(BackgroundThread.enter) }, argument)
      return status == 0 ? thread : nil
    }

    /// Starts a thread and keeps it off this one's core.
    ///
    /// Linux often starts it on the same core, and moves it only after a short job is over.
    static func startThreadOnAnotherCore(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      // Looked up first, because the new thread may hold the loader's lock.
      let affinity = Affinity.shared
      guard let thread = startThread(argument) else { return nil }
      affinity.moveOffCurrentCore(thread)
      return thread
    }

    /// The functions that tell and set which cores a thread may run on.
    private struct Affinity {
      typealias MaskFunction = @convention(c) (pthread_t, Int, UnsafeMutablePointer<UInt64>) -> Int32

      static let shared = Affinity()
      /// A `cpu_set_t` has one bit for each of this many cores.
      static let mostCores = 1024

      let getMask = hiddenFunction("pthread_getaffinity_np", as: MaskFunction.self)
      let setMask = hiddenFunction("pthread_setaffinity_np", as: MaskFunction.self)
      let currentCore = hiddenFunction("sched_getcpu", as: (@convention(c) () -> Int32).self)

      func moveOffCurrentCore(_ thread: pthread_t) {
        guard let getMask, let setMask, let currentCore else { return }
        let core = Int(currentCore())
        guard (0..<Self.mostCores).contains(core) else { return }
        var mask = [UInt64](repeating: 0, count: Self.mostCores / UInt64.bitWidth)
        let byteCount = Self.mostCores / UInt8.bitWidth
        guard getMask(pthread_self(), byteCount, &mask) == 0 else { return }
        let (word, bit) = core.quotientAndRemainder(dividingBy: UInt64.bitWidth)
        var otherCores = mask
        otherCores[word] &= ~(1 << UInt64(bit))
        // With no other core this fails, and the thread stays.
        _ = setMask(thread, byteCount, &otherCores)
        // The thread has moved by now. The threads and processes that it starts inherit its mask, and need every core.
        _ = setMask(thread, byteCount, &mask)
      }
    }

    /// glibc would otherwise call the kernel for each few pages that a thread's heap grows by.
    static func growHeapsInLargeSteps() {
      let topPadding: Int32 = -2
      let mallopt = hiddenFunction("mallopt", as: (@convention(c) (Int32, Int32) -> Int32).self)
      _ = mallopt?(topPadding, 8 << 20)
    }

    static func flush(_ descriptor: Int32) -> Bool { fsync(descriptor) == 0 }

    /// `poll` for input, where a terminal may be among the descriptors.
    static func waitForInput(_ requests: inout [pollfd], milliseconds: Int32) {
      poll(&requests, nfds_t(requests.count), milliseconds)
    }

    /// Flushes the file system that a descriptor is on.
    static func flushFileSystem(of descriptor: Int32) -> Bool {
      guard let syncfs = hiddenFunction("syncfs", as: (@convention(c) (Int32) -> Int32).self) else { return false }
      return syncfs(descriptor) == 0
    }

    /// A function that Swift's module for glibc does not offer.
    private static func hiddenFunction<Function>(_ name: String, as type: Function.Type) -> Function? {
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

    /// Reads a notifier's output. Each record is four 32-bit numbers (watch, mask, cookie, length) and a padded name.
    static func notices(in bytes: [UInt8]) -> [FolderWatcher.Notice] {
      let headerSize = 4 * MemoryLayout<Int32>.size
      var notices: [FolderWatcher.Notice] = []
      var rest = bytes[...]
      while rest.count >= headerSize {
        let (watch, mask, _, length) = rest.withUnsafeBytes { $0.loadUnaligned(as: (Int32, Int32, Int32, Int32).self) }
        let paddedName = rest.dropFirst(headerSize).prefix(Int(length))
        let name = String(decoding: paddedName.prefix { $0 != 0 }, as: UTF8.self)
        // After an overflow, any of the lost notices may have been about a folder.
        let concernsFolder = mask & (IN_ISDIR | IN_Q_OVERFLOW) != 0
        notices.append(FolderWatcher.Notice(watch: watch, name: name, concernsFolder: concernsFolder))
        rest = rest[paddedName.endIndex...]
      }
      return notices
    }
  }
#elseif canImport(Darwin)
  @_exported import Darwin
  import MachO

  enum Libc {
    typealias SpawnAttributes = posix_spawnattr_t?

    static let spawnInNewSession: Int32 = 0x400
    static let windowSizeRequest = TIOCGWINSZ
    static let leaveTimeAlone = -2
    static let memoryLimits = [RLIMIT_AS, RLIMIT_DATA]

    static func times(of status: stat) -> (modified: timespec, changed: timespec) {
      (status.st_mtimespec, status.st_ctimespec)
    }
    static func emptyFileActions() -> posix_spawn_file_actions_t? { nil }
    static func emptySpawnAttributes() -> SpawnAttributes { nil }
    static func opener(hasDisplay: Bool) -> String? { "open" }

    static func executablePath() -> String {
      var size = UInt32(PATH_MAX)
      var buffer = [CChar](repeating: 0, count: Int(size) + 1)
      _NSGetExecutablePath(&buffer, &size)
      return String(decoding: buffer.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
    }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread: pthread_t?
      let status = pthread_create(&thread, nil, { BackgroundThread.enter($0) }, argument)
      return status == 0 ? thread : nil
    }

    static func startThreadOnAnotherCore(_ argument: UnsafeMutableRawPointer) -> pthread_t? { startThread(argument) }

    static func growHeapsInLargeSteps() {}

    /// `fsync` leaves the bytes in the drive's cache here. Some file systems, such as those of servers, can do no more.
    static func flush(_ descriptor: Int32) -> Bool { fcntl(descriptor, F_FULLFSYNC) == 0 || fsync(descriptor) == 0 }

    static func flushFileSystem(of descriptor: Int32) -> Bool {
      fsync_volume_np(descriptor, SYNC_VOLUME_WAIT | SYNC_VOLUME_FULLSYNC) == 0
    }

    /// `poll` cannot watch `/dev/tty` here.
    static func waitForInput(_ requests: inout [pollfd], milliseconds: Int32) {
      let readable = Selecting.readable(among: requests.map(\.fd), within: milliseconds)
      for index in requests.indices {
        requests[index].revents = readable.contains(requests[index].fd) ? Int16(POLLIN) : 0
      }
    }

    // kqueue would need a descriptor for every file, so folders are polled here.
    static func startNotifier() -> Int32? { nil }
    static func watch(_ folder: FilePath, with notifier: Int32) -> Int32 { -1 }
    static func notices(in bytes: [UInt8]) -> [FolderWatcher.Notice] { [] }
  }
#endif
