/// The two ends of a pipe, neither inherited by children.
struct Pipe {
  let reader: Descriptor
  let writer: Descriptor

  init() throws(SystemError) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw SystemError("create", "a pipe") }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    reader = Descriptor(owning: ends[0])
    writer = Descriptor(owning: ends[1])
  }
}

/// A running program and the pipes to it.
final class ChildProcess {
  let id: pid_t
  private var input: Descriptor?
  /// Kept open so that writing to a child that has gone raises no SIGPIPE.
  private let inputReader: Descriptor?
  private var outputs: [Descriptor?]
  private var collected: [[UInt8]] = [[], []]

  init(id: pid_t, input: Pipe?, outputs: [Descriptor]) {
    self.id = id
    self.input = input?.writer
    inputReader = input?.reader
    self.outputs = outputs
    for end in outputs + [input?.writer].compactMap(\.self) { _ = fcntl(end.number, F_SETFL, O_NONBLOCK) }
  }

  /// Feeds the child and collects its output until it exits.
  ///
  /// The end of its output is not waited for: a daemon that it started (ssh's master, git's gc) may hold it open.
  func finish(sending bytes: [UInt8], until deadline: Deadline?) -> Subprocess.Result {
    var unsent = bytes[...]
    while true {
      if unsent.isEmpty { input = nil }
      let isQuiet = input == nil && outputs.allSatisfy { $0 == nil }
      if let status = reap(waiting: isQuiet && deadline == nil) { return result(status: status, timedOut: false) }
      if deadline?.hasPassed == true { return result(status: endGroup(), timedOut: true) }
      var requests = outputs.map { pollfd(fd: $0?.number ?? -1, events: Int16(POLLIN), revents: 0) }
      requests.append(pollfd(fd: input?.number ?? -1, events: Int16(POLLOUT), revents: 0))
      poll(&requests, nfds_t(requests.count), isQuiet ? 1 : 20)
      if let input {
        let count = unsent.withUnsafeBytes { write(input.number, $0.baseAddress, $0.count) }
        unsent = unsent.dropFirst(max(0, count))
      }
      collect()
    }
  }

  private func collect() {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { buffer in
      for index in outputs.indices {
        // Bounded, so that a child that never stops writing still meets its deadline.
        for _ in 0..<64 {
          guard let pipe = outputs[index] else { break }
          let count = read(pipe.number, buffer.baseAddress, buffer.count)
          if count == 0 { outputs[index] = nil }
          if count <= 0 { break }
          collected[index] += buffer[..<count]
        }
      }
    }
  }

  private func reap(waiting: Bool) -> Int32? {
    var status: Int32 = 0
    let reaped = retryingOnInterrupt { waitpid(id, &status, waiting ? 0 : WNOHANG) }
    if reaped == 0 { return nil }
    if reaped < 0 { return 127 }
    return status & 0x7f == 0 ? (status >> 8) & 0xff : 128 + status & 0x7f
  }

  /// Asks first, so that git removes its lock files, then insists.
  private func endGroup() -> Int32 {
    kill(-id, SIGTERM)
    let grace = Deadline(after: .milliseconds(300))
    var status = reap(waiting: false)
    while status == nil, !grace.hasPassed {
      SystemClock.sleep(for: .milliseconds(5))
      status = reap(waiting: false)
    }
    kill(-id, SIGKILL)
    return status ?? reap(waiting: true) ?? 137
  }

  private func result(status: Int32, timedOut: Bool) -> Subprocess.Result {
    collect()
    return Subprocess.Result(status: status, output: collected[0], errorOutput: collected[1], timedOut: timedOut)
  }
}
