import Synchronization

/// Runs jobs one after another, off the caller's thread. It holds no thread while it is idle.
package final class SerialQueue: Sendable {
  private typealias Job = @Sendable () -> Void

  private struct State {
    var jobs: [Job] = []
    var isRunning = false
  }

  private let state = Mutex(State())

  package init() {}

  package var isIdle: Bool { state.withLock { !$0.isRunning } }

  /// Adds a job to the end of the queue. If the system has no thread to give, the job runs before this returns.
  package func add(_ job: @escaping @Sendable () -> Void) {
    let wasRunning = state.withLock { state in
      let wasRunning = state.isRunning
      state.jobs.append(job)
      state.isRunning = true
      return wasRunning
    }
    if wasRunning { return }
    let hasThread = BackgroundThread.start { self.runAllJobs() }
    if !hasThread { runAllJobs() }
  }

  private func runAllJobs() {
    while let job = takeNextJob() { job() }
  }

  /// Nil if none is left. The queue is idle from then on.
  private func takeNextJob() -> Job? {
    state.withLock { state in
      guard !state.jobs.isEmpty else {
        state.isRunning = false
        return nil
      }
      return state.jobs.removeFirst()
    }
  }
}
