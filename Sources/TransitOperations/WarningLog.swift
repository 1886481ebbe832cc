import Synchronization

/// Gathers warnings for a caller that does not see standard error, so that they can go with its answer.
package final class WarningLog: Sendable {
  private let all = Mutex([String]())

  package init() {}

  @Sendable package func add(_ warning: String) { all.withLock { $0.append(warning) } }

  /// Enough to tell what happened, and never much.
  package var firstFew: [String] { all.withLock { $0.prefix(3).map { String($0.prefix(400)) } } }
}
