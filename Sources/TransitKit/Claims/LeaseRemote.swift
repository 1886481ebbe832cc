import Git
import TransitStore

/// The way to the remote that decides claims. Once that has failed to answer, it is not asked again.
final class LeaseRemote {
  /// Why the remote has not decided, as a sentence. Nil if it has, or if there is none.
  private(set) var obstacle: String?
  /// Whether the local refs decide, because the repository has no remote.
  let isAbsent: Bool
  private let name: String?
  private let counter: Counter

  /// Claims go where numbers come from, and share what is remembered of a dead connection.
  ///
  /// - Parameter staysOffline: True uses no network, whatever the settings say.
  init(of counter: Counter, staysOffline: Bool) throws {
    self.counter = counter
    let authority = try counter.authority()
    isAbsent = authority == .local
    if case .remote(let remote) = authority { name = remote } else { name = nil }
    if case .nobody(let reason) = authority {
      obstacle = reason == .syncOff ? "transit.sync is off, so the remote was not asked." : reason.description
    } else if staysOffline, !isAbsent {
      obstacle = CounterObstacle.offline.description
    }
  }

  /// Where the remote's refs point. Nil if it gave no answer.
  func fetch(with branch: BranchOnRemote?) throws -> [String: ObjectID]? {
    try reaching { connection in try RemoteNamespace(LeaseRefs.folder, over: connection).fetch(with: branch) }
  }

  /// Nil if the remote gave no answer.
  func push(_ updates: [RefUpdate]) throws -> RemoteNamespace.PushOutcome? {
    try reaching { connection in try RemoteNamespace(LeaseRefs.folder, over: connection).push(updates) }
  }

  /// Fetches the branch that someone's work is on, if the remote has it.
  func fetchBranch(_ branch: String) throws {
    guard branch.isBranchName else { return }
    try reaching { connection in
      try connection.updateTrackingBranch(of: BranchOnRemote(remote: connection.remote, ref: "refs/heads/\(branch)"))
    }
  }

  /// Fetches the task files of a commit, if this is a partial clone that lacks them.
  func fetchTaskFiles(of commit: ObjectID) throws {
    guard counter.repository.isPartial else { return }
    try reaching { connection in try connection.downloadFiles(under: Layout.root, of: [commit]) }
  }

  func noteRefusal(_ reason: String) {
    obstacle = "The remote \(name ?? "") refused \(LeaseRefs.folder)/*: \(reason)"
  }

  @discardableResult
  private func reaching<Value>(_ body: (Connection) throws -> Value) throws -> Value? {
    guard let name, obstacle == nil else { return nil }
    if !counter.isAskedFor, try counter.memory.isPaused(after: .counter) {
      obstacle = CounterObstacle.paused(remote: name).description
      return nil
    }
    let connection = Connection(
      to: name, of: counter.repository, allowance: try counter.settings.timeout(), mayPrompt: counter.mayPrompt)
    do {
      let value = try body(connection)
      try counter.memory.forget(.counter)
      return value
    } catch let failure as RemoteFailure {
      if failure == .timedOut { try counter.memory.remember(.counter) }
      obstacle = CounterObstacle(failure, remote: name).description
      return nil
    }
  }
}
