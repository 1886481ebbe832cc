/// A closure run once on a thread of its own. Dispatch would do, at a cost in start-up time.
package final class BackgroundThread {
  private let body: @Sendable () -> Void

  private init(_ body: @escaping @Sendable () -> Void) { self.body = body }

  /// Starts `body` and returns whether the system had a thread to give.
  @discardableResult
  package static func start(_ body: @escaping @Sendable () -> Void) -> Bool {
    let thread = Unmanaged.passRetained(BackgroundThread(body))
    if Libc.startDetachedThread(thread.toOpaque()) { return true }
    thread.release()
    return false
  }

  static func enter(_ argument: UnsafeMutableRawPointer) -> UnsafeMutableRawPointer? {
    Unmanaged<BackgroundThread>.fromOpaque(argument).takeRetainedValue().body()
    return nil
  }
}
