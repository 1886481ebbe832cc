/// A closure run once on a thread of its own. Dispatch would do, at a cost in start-up time.
package final class BackgroundThread {
  private let body: @Sendable () -> Void

  private init(_ body: @escaping @Sendable () -> Void) { self.body = body }

  /// Starts `body` and returns whether the system had a thread to give.
  @discardableResult
  package static func start(_ body: @escaping @Sendable () -> Void) -> Bool {
    guard let thread = launch(body, by: Libc.startThread) else { return false }
    pthread_detach(thread)
    return true
  }

  /// A thread that works beside its creator for a moment.
  struct Helper {
    fileprivate let thread: pthread_t?

    /// Waits for the thread to finish. Call this once.
    func join() { if let thread { pthread_join(thread, nil) } }
  }

  /// Starts `body` on another core. If the system has no thread to give, `body` is not run.
  static func startBeside(_ body: @escaping @Sendable () -> Void) -> Helper {
    Helper(thread: launch(body, by: Libc.startThreadOnAnotherCore))
  }

  /// Runs `body` on this thread and on up to `count - 1` others, and returns when all have finished.
  static func run(onThreads count: Int, _ body: @Sendable () -> Void) {
    withoutActuallyEscaping(body) { body in
      let others = (1..<count).map { _ in startBeside(body) }
      body()
      for helper in others { helper.join() }
    }
  }

  private static func launch(_ body: @escaping @Sendable () -> Void, by start: (UnsafeMutableRawPointer) -> pthread_t?)
    -> pthread_t?
  {
    let box = Unmanaged.passRetained(BackgroundThread(body))
    let thread = start(box.toOpaque())
    if thread == nil { box.release() }
    return thread
  }

  /// What a new thread runs. `argument` is the retained `BackgroundThread` that `launch` passed.
  static func enter(_ argument: UnsafeMutableRawPointer) -> UnsafeMutableRawPointer? {
    Unmanaged<BackgroundThread>.fromOpaque(argument).takeRetainedValue().body()
    return nil
  }
}
