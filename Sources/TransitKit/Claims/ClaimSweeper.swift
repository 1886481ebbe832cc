/// The part of a sync that concerns claims: it sends and fetches them, and removes those that have served their purpose.
struct ClaimSweeper {
  let keeper: ClaimKeeper

  /// - Parameter staysOffline: True leaves what needs the remote for the next sync.
  func sweep(staysOffline: Bool) throws {
    try keeper.noticeClaims()
    guard try keeper.refs.areInUse() else { return }
    try keeper.followCommit(staysOffline: true) { _ in false }
    try keeper.takingTurn(staysOffline: staysOffline) { session in
      let hasFetched = try session.fetchWithDefaultBranch()
      guard hasFetched || session.remote.isAbsent else { return }
      try session.put(spentLeases(in: session), as: .ending)
      try session.send()
      guard let obstacle = session.remote.obstacle else { return }
      keeper.identity.context.warn("Some claims hold only within this clone. \(obstacle)")
    }
  }

  private func spentLeases(in session: LeaseSession) throws -> [UniqueID: Lease] {
    let now = keeper.identity.context.now
    let leases = session.leases.compactMapValues(\.lease).filter { $0.value.phase != .released }
    let merged = try keeper.merged.standings(of: Array(leases.keys))
    let spent = leases.filter { task, lease in lease.isSpent(given: merged[task], at: now) }
    return spent.mapValues { $0.ended(as: .released, at: now) }
  }
}
