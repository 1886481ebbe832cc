import Synchronization

/// Spreads work over the processor's cores, and waits for it.
package enum Cores {
  /// How many threads to use. More than eight only contend for the file system's locks.
  private static let count = min(8, max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))))

  /// The results of `body` for each index below `jobs`, in order. If some throw, the first of their errors is thrown.
  package static func map<Value: Sendable>(jobs: Int, _ body: @Sendable (Int) throws -> Value) throws -> [Value] {
    let results = map(jobs: jobs) { index in
      Result { try body(index) }
    }
    return try results.map { try $0.get() }
  }

  /// The results of `body` for each index below `jobs`, in order.
  package static func map<Value: Sendable>(jobs: Int, _ body: @Sendable (Int) -> Value) -> [Value] {
    guard jobs > 1, count > 1 else { return (0..<jobs).map(body) }
    return withoutActuallyEscaping(body) { body in
      let nextJob = Atomic(0)
      let results = Mutex([Value?](repeating: nil, count: jobs))
      BackgroundThread.run(onThreads: min(jobs, count)) {
        while true {
          let index = nextJob.add(1, ordering: .relaxed).oldValue
          guard index < jobs else { break }
          let value = body(index)
          results.withLock { $0[index] = value }
        }
      }
      return results.withLock { $0.compactMap(\.self) }
    }
  }

  /// Runs `own` here and `other` on another core, and gives how each ended once both have.
  package static func both<Own, Other: Sendable>(
    _ own: () throws -> Own, and other: @escaping @Sendable () throws -> Other
  ) -> (own: Result<Own, any Error>, other: Result<Other, any Error>) {
    let outcome = Outcome<Other>()
    let helper = BackgroundThread.startBeside {
      let result = Result(catching: other)
      outcome.result.withLock { $0 = result }
    }
    let ownResult = Result(catching: own)
    helper.join()
    if let otherResult = outcome.result.withLock({ $0 }) { return (ownResult, otherResult) }
    // The system had no thread to give.
    return (ownResult, Result(catching: other))
  }

  private final class Outcome<Value: Sendable>: Sendable {
    let result = Mutex<Result<Value, any Error>?>(nil)
  }

  /// The indices below `count`, in stretches that are worth a job each.
  package static func batches(of count: Int, size: Int = 256) -> [Range<Int>] {
    stride(from: 0, to: count, by: size).map { $0..<min(count, $0 + size) }
  }
}

extension Array where Element: Sendable {
  /// `map`, on several cores if the array is long.
  @inlinable
  package func parallelMap<Value: Sendable>(_ transform: @Sendable (Element) -> Value) -> [Value] {
    [Value](unsafeUninitializedCapacity: count) { buffer, filled in
      // Each batch fills a stretch of its own.
      nonisolated(unsafe) let results = buffer
      inBatches { batch in
        for index in batch { results.initializeElement(at: index, to: transform(self[index])) }
      }
      filled = count
    }
  }

  @usableFromInline
  func inBatches(_ body: @Sendable (Range<Int>) -> Void) {
    let batches = Cores.batches(of: count)
    _ = Cores.map(jobs: batches.count) { body(batches[$0]) }
  }

  /// `map`, on several cores if the array is long. If some elements throw, the first of their errors is thrown.
  package func parallelMap<Value: Sendable>(_ transform: @Sendable (Element) throws -> Value) throws -> [Value] {
    let results = parallelMap { element in
      Result { try transform(element) }
    }
    return try results.map { try $0.get() }
  }
}
