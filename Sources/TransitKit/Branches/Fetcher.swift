import Git
import TransitStore

/// Fetches the remote's branches and claims, for someone who asks for the latest picture. No branch of the code moves.
package struct Fetcher {
  let repository: Repository
  let store: Store
  let settings: Settings
  let keeper: ClaimKeeper
  let catchUp: CatchUp

  /// - Returns: Why the picture may be out of date all the same. Nil if the remote answered, or there is none.
  package func fetch(mayPrompt: Bool) throws -> String? {
    let keeper = keeper.askedFor(mayPrompt: mayPrompt)
    guard case .remote(let remote) = try keeper.counter.authority() else {
      return try LeaseRemote(of: keeper.counter, staysOffline: false).obstacle
    }
    do {
      let connection = try settings.transferConnection(to: remote, mayPrompt: mayPrompt)
      try connection.updateTrackingBranches()
      try fetchTaskFiles(over: connection)
    } catch let failure as RemoteFailure {
      return CounterObstacle(failure, remote: remote).description
    }
    catchUp.run()
    return try keeper.takingTurn { session in
      try session.fetch()
      try session.send()
      return session.remote.obstacle
    }
  }

  private func fetchTaskFiles(over connection: Connection) throws {
    guard repository.isPartial else { return }
    let tips = try repository.refs(under: ["refs/remotes/\(connection.remote)"]).values
    try connection.downloadFiles(under: Layout.root, of: Array(Set(tips)))
    try BranchCache.discard(in: store)
  }
}
