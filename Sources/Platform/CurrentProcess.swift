/// Facts about this process, and the settings that only a front end may change.
package enum CurrentProcess {
  package static var executable: FilePath { FilePath(Libc.executablePath()).resolved }

  package static func workingDirectory() throws(SystemError) -> FilePath {
    guard let path = getcwd(nil, 0) else { throw SystemError("find", "the current folder") }
    defer { free(path) }
    return FilePath(String(cString: path))
  }

  /// The machine's memory in bytes, or the process's limit if that is lower.
  package static var availableMemory: Int {
    let installed = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    return Libc.memoryLimits.reduce(installed) { lowest, resource in
      var limit = rlimit()
      return getrlimit(resource, &limit) == 0 ? min(lowest, Int(clamping: limit.rlim_cur)) : lowest
    }
  }

  /// Turns a closed pipe and a file size limit into errors, and lets an interrupt reach detached children too.
  package static func prepareSignals() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    for number in [SIGINT, SIGTERM, SIGHUP] {
      let previous = signal(number) { CurrentProcess.die(by: $0) }
      // Under nohup the signal arrives ignored, and stays so.
      if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) { signal(number, SIG_IGN) }
    }
  }

  /// Runs `body` with Ctrl-C left to a child that has the terminal, such as an editor or a pager.
  package static func ignoringInterrupts<Value>(_ body: () throws -> Value) rethrows -> Value {
    let previous = signal(SIGINT, SIG_IGN)
    defer { signal(SIGINT, previous) }
    return try body()
  }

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
