/// A running program and the pipes to it.
final class ChildProcess {
  let id: pid_t
  private var input: Descriptor?
  /// Kept open so that writing to a child that has gone raises no SIGPIPE.
  private let inputReader: Descriptor?
  /// Standard output and standard error. Each becomes nil at its end.
  private var outputs: [Descriptor?]
  private var collected: [[UInt8]] = [[], []]

  /// A shell's status for a command that it could not run, used for a child that cannot be waited for.
  private static let unknownStatus: Int32 = 127

  init(id: pid_t, input: Pipe?, outputs: [Descriptor]) {
    self.id = id
    self.input = input?.writer
    inputReader = input?.reader
    self.outputs = outputs
    for output in outputs { output.makeNonBlocking() }
    input?.writer.makeNonBlocking()
  }

  /// Feeds the child and collects its output until it exits.
  ///
  /// The end of its output is not waited for: a daemon that it started (ssh's master, git's gc) may hold it open.
  func finish(sending bytes: [UInt8], until deadline: Deadline?) -> Subprocess.Result {
    var unsent = bytes[...]
    while true {
      if unsent.isEmpty { input = nil }
      let arePipesClosed = input == nil && outputs.allSatisfy { $0 == nil }
      if let status = reap(waiting: arePipesClosed && deadline == nil) {
        return result(status: status, timedOut: false)
      }
      if let deadline, deadline.hasPassed {
        let status = endProcessGroup()
        return result(status: status, timedOut: true)
      }
      // A child that has closed its pipes is about to exit, so it is looked at again sooner.
      waitForPipes(milliseconds: arePipesClosed ? 1 : 20)
      send(&unsent)
      collectOutput()
    }
  }

  private func waitForPipes(milliseconds: Int32) {
    var requests = outputs.map { pollfd($0?.number, awaiting: POLLIN) }
    requests.append(pollfd(input?.number, awaiting: POLLOUT))
    poll(&requests, nfds_t(requests.count), milliseconds)
  }

  /// Writes as much as the child takes without waiting, and drops that from `unsent`.
  private func send(_ unsent: inout ArraySlice<UInt8>) {
    guard let input else { return }
    let count = unsent.withUnsafeBytes { write(input.number, $0.baseAddress, $0.count) }
    unsent = unsent.dropFirst(max(0, count))
  }

  private func collectOutput() {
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

  /// The child's status as a shell reports it, or nil if it is still running.
  private func reap(waiting: Bool) -> Int32? {
    var status: Int32 = 0
    let reaped = retryingOnInterrupt { waitpid(id, &status, waiting ? 0 : WNOHANG) }
    if reaped == 0 { return nil }
    if reaped < 0 { return Self.unknownStatus }
    // Swift does not import the macros WTERMSIG and WEXITSTATUS.
    let signal = status & 0x7F
    let exitCode = (status >> 8) & 0xFF
    return signal == 0 ? exitCode : Self.status(endedBy: signal)
  }

  private static func status(endedBy signal: Int32) -> Int32 { 128 + signal }

  /// Ends the child and its children. SIGTERM comes first, so that git can remove its lock files.
  private func endProcessGroup() -> Int32 {
    kill(-id, SIGTERM)
    let grace = Deadline(after: .milliseconds(300))
    var status = reap(waiting: false)
    while status == nil, !grace.hasPassed {
      SystemClock.sleep(for: .milliseconds(5))
      status = reap(waiting: false)
    }
    kill(-id, SIGKILL)
    if let status { return status }
    return reap(waiting: true) ?? Self.status(endedBy: SIGKILL)
  }

  private func result(status: Int32, timedOut: Bool) -> Subprocess.Result {
    collectOutput()
    return Subprocess.Result(status: status, output: collected[0], errorOutput: collected[1], timedOut: timedOut)
  }
}
