import Synchronization

/// Runs jobs one after another, off the caller's thread. It holds no thread while it is idle.
package final class SerialQueue: Sendable {
  private let state = Mutex<(jobs: [@Sendable () -> Void], isRunning: Bool)>(([], false))

  package init() {}

  package var isIdle: Bool { state.withLock { !$0.isRunning } }

  package func add(_ job: @escaping @Sendable () -> Void) {
    let wasRunning = state.withLock { state in
      defer { state.isRunning = true }
      state.jobs.append(job)
      return state.isRunning
    }
    if !wasRunning, !BackgroundThread.start({ self.drain() }) { drain() }
  }

  private func drain() {
    func next() -> (@Sendable () -> Void)? {
      state.withLock { state in
        state.isRunning = !state.jobs.isEmpty
        return state.isRunning ? state.jobs.removeFirst() : nil
      }
    }
    while let job = next() { job() }
  }
}
