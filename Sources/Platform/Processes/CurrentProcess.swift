/// Facts about this process, and the settings that only a front end may change.
package enum CurrentProcess {
  package static var executable: FilePath { FilePath(Libc.executablePath()).resolved }

  package static func workingDirectory() throws(SystemError) -> FilePath {
    guard let path = getcwd(nil, 0) else { throw SystemError("find", "the current folder") }
    defer { free(path) }
    return FilePath(String(cString: path))
  }

  package static var machineName: String {
    var name = [CChar](repeating: 0, count: 256)
    guard gethostname(&name, name.count - 1) == 0 else { return "localhost" }
    return String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  /// The machine's memory in bytes, or the process's limit if that is lower.
  package static var availableMemory: Int {
    var lowest = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    for resource in Libc.memoryLimits {
      var limit = rlimit()
      guard getrlimit(resource, &limit) == 0 else { continue }
      lowest = min(lowest, Int(clamping: limit.rlim_cur))
    }
    return lowest
  }

  /// Makes allocating memory quicker for a program that lists thousands of tasks.
  package static func prepareMemory() { Libc.growHeapsInLargeSteps() }

  /// Turns a closed pipe and a file size limit into errors, and lets an interrupt reach detached children too.
  package static func prepareSignals() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    // On a crash, a static Swift runtime would run a helper from ./libexec, which any repository could hold.
    for number in [SIGQUIT, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] { handle(number, with: SIG_DFL) }
    for number in [SIGINT, SIGTERM, SIGHUP] { handle(number) { CurrentProcess.die(by: $0) } }
  }

  /// A signal that arrives ignored, as under nohup, stays so.
  private static func handle(_ number: Int32, with handler: sig_t?) {
    let previous = signal(number, handler)
    // C function pointers can be compared only as numbers.
    let wasIgnored = unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
    if wasIgnored { signal(number, SIG_IGN) }
  }

  /// Runs `body` with Ctrl-C left to a child that has the terminal, such as an editor or a pager.
  package static func ignoringInterrupts<Value>(_ body: () throws -> Value) rethrows -> Value {
    let previous = signal(SIGINT, SIG_IGN)
    defer { signal(SIGINT, previous) }
    return try body()
  }

  /// Exits, and ends a detached child that is still running.
  package static func end(status: Int32) -> Never {
    endDetachedChild()
    exit(status)
  }

  /// Ends the process as the signal would have. Safe in a signal handler.
  static func die(by number: Int32) {
    endDetachedChild()
    signal(number, SIG_DFL)
    raise(number)
  }

  private static func endDetachedChild() {
    let group = Subprocess.detachedGroup.load(ordering: .relaxed)
    if group > 0 { kill(-group, SIGTERM) }
  }
}
