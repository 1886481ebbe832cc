import Synchronization

/// Spreads work over the processor's cores, and waits for it.
package enum Cores {
  /// More than this only contend for the file system's locks.
  private static let count = min(8, max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))))

  /// The results of `body` for each index below `jobs`, in order. If some throw, the first of their errors is thrown.
  package static func map<Value: Sendable>(jobs: Int, _ body: @Sendable (Int) throws -> Value) throws -> [Value] {
    try map(jobs: jobs) { index in Result { try body(index) } }.map { try $0.get() }
  }

  package static func map<Value: Sendable>(jobs: Int, _ body: @Sendable (Int) -> Value) -> [Value] {
    guard jobs > 1, count > 1 else { return (0..<jobs).map(body) }
    return withoutActuallyEscaping(body) { body in
      let next = Atomic(0)
      let results = Mutex([Value?](repeating: nil, count: jobs))
      BackgroundThread.run(onThreads: min(jobs, count)) {
        while case let index = next.add(1, ordering: .relaxed).oldValue, index < jobs {
          let value = body(index)
          results.withLock { $0[index] = value }
        }
      }
      return results.withLock { $0.compactMap(\.self) }
    }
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
    inBatches { $0.map(transform) }
  }

  @inlinable
  package func parallelCompactMap<Value: Sendable>(_ transform: @Sendable (Element) -> Value?) -> [Value] {
    inBatches { $0.compactMap(transform) }
  }

  @usableFromInline
  func inBatches<Value: Sendable>(_ transform: @Sendable (ArraySlice<Element>) -> [Value]) -> [Value] {
    let batches = Cores.batches(of: count)
    let parts = Cores.map(jobs: batches.count) { transform(self[batches[$0]]) }
    var results: [Value] = []
    results.reserveCapacity(parts.reduce(0) { $0 + $1.count })
    for part in parts { results += part }
    return results
  }

  package func parallelMap<Value: Sendable>(_ transform: @Sendable (Element) throws -> Value) throws -> [Value] {
    try parallelMap { element in Result { try transform(element) } }.map { try $0.get() }
  }
}
