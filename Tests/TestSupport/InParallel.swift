import Foundation
import Synchronization

/// Runs `body` for each index on a thread of its own, all at once, and returns the results in order.
package func inParallel<Value: Sendable>(_ count: Int, _ body: @escaping @Sendable (Int) throws -> Value) throws
  -> [Value]
{
  let results = Mutex([Int: Result<Value, any Error>]())
  let group = DispatchGroup()
  for index in 0..<count {
    group.enter()
    Thread.detachNewThread {
      let result = Result { try body(index) }
      results.withLock { $0[index] = result }
      group.leave()
    }
  }
  group.wait()
  let resultsByIndex = results.withLock { $0 }
  return try resultsByIndex.sorted { $0.key < $1.key }.map { try $0.value.get() }
}
