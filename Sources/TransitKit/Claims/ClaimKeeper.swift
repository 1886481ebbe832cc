import Git
import Platform
import TransitStore
import UnicodeText

/// Keeps claims in step with their holders' work and with the remote.
struct ClaimKeeper {
  let refs: LeaseRefs
  let identity: HolderIdentity
  /// Says which remote decides, and how long it may take.
  private(set) var counter: Counter
  let merged: MergedTasks

  /// What a holder has done to a task.
  struct Work {
    let id: UniqueID
    /// The task, if its status has changed.
    var moved: TransitTask?
  }

  private var context: Context { identity.context }
  private var isOnOwnBranch: Bool { counter.settings.repositories.trackerBranch != nil }
  var lostClaims: LostClaims { LostClaims(store: refs.store) }

  /// The same keeper for someone who is waiting for the remote. It is then tried even if it timed out a moment ago.
  func askedFor(mayPrompt: Bool = false) -> ClaimKeeper {
    var keeper = self
    keeper.counter.isAskedFor = true
    keeper.counter.mayPrompt = mayPrompt
    return keeper
  }

  func known() throws -> KnownClaims { try KnownClaims(in: refs, for: identity) }

  /// Processes of one clone take turns, so that they do not race each other to the remote.
  @discardableResult
  func takingTurn<Value>(staysOffline: Bool = false, _ body: (LeaseSession) throws -> Value) throws -> Value {
    let remote = try LeaseRemote(of: counter, staysOffline: staysOffline)
    try refs.store.files.createFolder(refs.store.sharedFolder)
    let value = try FileLock.holding(refs.lockPath, until: Deadline(after: .seconds(120))) {
      try body(LeaseSession(refs: refs, remote: remote, identity: identity, merged: merged))
    }
    guard let value else {
      throw TransitError(
        .gitFailed, "Another process has been changing claims for two minutes.", fix: "Let it finish, then try again.")
    }
    try passOnNews()
    return value
  }

  /// Tells whoever is acting of the claims that they have lost, once.
  func passOnNews() throws {
    guard !context.isInBackground, try refs.areInUse(), let holder = try identity.current() else { return }
    try lostClaims.takeNews(for: holder).forEach(context.warn)
  }

  // MARK: Following the work

  /// Renews the acting holder's claims on these tasks, or hands them over.
  func follow(_ work: [Work]) throws {
    guard let holder = try identity.current() else { return }
    // On a tracker's own branch, the push that follows the write sends the claim too.
    try follow(work, staysOffline: isOnOwnBranch) { $0.holder == holder }
  }

  /// Does the same for the claims of this work tree that a commit or a sync concerns. Neither knows the actor.
  ///
  /// - Parameter isConcerned: Whether the commit touches or mentions a task.
  func followCommit(staysOffline: Bool = false, isConcerned: (TransitTask) -> Bool) throws {
    guard try refs.areInUse(), let workTree = try identity.workTree() else { return }
    func isOwn(_ lease: Lease) -> Bool {
      lease.holder.workTree == workTree && (context.namedActor == nil || lease.holder.actor == identity.actor)
    }
    let own = try refs.read().compactMapValues(\.lease).filter { isOwn($0.value) && $0.value.phase != .released }
    guard !own.isEmpty else { return }
    let snapshot = try merged.overviews.loader.load()
    let branch = try identity.branch()
    let start = try merged.startingBranch()
    let work = own.compactMap { id, lease -> Work? in
      guard let task = snapshot.entry(withID: id)?.task else { return nil }
      // A later status may be anyone's, as after a pull. Only the holder's own write takes a handed-over task up again.
      if lease.phase != .held, task.isOpen, !task.waitsForPerson { return nil }
      if lease.isBehind(task) { return Work(id: id, moved: task) }
      guard lease.phase == .held else { return nil }
      return isConcerned(task) || [branch, start, nil].contains(lease.branch) ? Work(id: id) : nil
    }
    try follow(work, staysOffline: staysOffline, where: isOwn)
  }

  /// Warns of those tasks that are held in another work tree.
  func warnOfOthersClaims(on tasks: [TransitTask]) throws {
    for task in tasks {
      guard let claim = task.claim, claim.state == .held, try claim.lease.holder.workTree != identity.workTree() else {
        continue
      }
      context.warn("\(task.label) \(claim.predicate(in: context.zone)).")
    }
  }

  private func follow(_ work: [Work], staysOffline: Bool = false, where isOwn: (Lease) -> Bool) throws {
    guard try !changes(for: work, to: refs.read(), where: isOwn).isEmpty else { return }
    try takingTurn(staysOffline: staysOffline) { session in
      let changes = try changes(for: work, to: session.leases, where: isOwn)
      try session.put(changes, as: .change)
      try session.send()
      let handedOver = changes.filter { $0.value.phase == .handedOver && session.leases[$0.key]?.unsent != nil }
      guard let obstacle = session.remote.obstacle, !handedOver.isEmpty, !staysOffline else { return }
      let labels = handedOver.values.map(\.label).sorted().listedInBrief()
      context.warn("Other clones hear of the handover of \(labels) at the next sync or push. \(obstacle)")
    }
  }

  private func changes(for work: [Work], to leases: [UniqueID: StoredLease], where isOwn: (Lease) -> Bool) throws
    -> [UniqueID: Lease]
  {
    var changes: [UniqueID: Lease] = [:]
    for item in work {
      guard let lease = leases[item.id]?.lease, isOwn(lease) else { continue }
      changes[item.id] = lease.afterWork(moving: item.moved, on: try branch(ofWorkOn: lease), at: context.now)
    }
    return changes
  }

  /// A holder who has gone back to the default branch has left the work where it was.
  private func branch(ofWorkOn lease: Lease) throws -> String? {
    guard let current = try identity.branch(), current != lease.branch else { return lease.branch }
    return try current == merged.startingBranch() ? lease.branch ?? current : current
  }

  // MARK: Talking to the remote

  /// Takes in the remote's claims, and offers it this clone's. It does nothing in a clone that has never seen one.
  ///
  /// - Returns: Why the remote gave no answer or refused, if it did.
  @discardableResult
  func exchange() throws -> String? {
    guard try refs.areInUse() else { return nil }
    return try takingTurn { session in
      try session.fetch()
      try session.send()
      return session.remote.obstacle
    }
  }

  /// Tries again what the remote has yet to accept. Without any such claim, this uses no network.
  func resend() throws {
    guard try refs.read().values.contains(where: { $0.unsent != nil }) else { return }
    try takingTurn { try $0.send() }
  }

  // MARK: Noticing that others claim

  private static let noticedFolder = "refs/transit/noticed-leases"

  /// What a fetch that is made anyway should bring along, so that this clone notices when others begin to claim.
  func refspecsToNoticeClaims(on remote: String) throws -> [String] {
    guard try !refs.areInUse(), try counter.authority() == .remote(remote) else { return [] }
    return ["+\(LeaseRefs.folder)/*:\(Self.noticedFolder)/*"]
  }

  /// Looks at what such a fetch has brought. It was made without the lock, so it says only that there are claims.
  func noticeClaims() throws {
    guard try !refs.areInUse(), try refs.repository.hasNewRefs(under: Self.noticedFolder) else { return }
    try takingTurn { _ in
      let noticed = try refs.repository.refs(under: [Self.noticedFolder])
      if !noticed.isEmpty { try refs.noteUse() }
      try refs.repository.updateRefs(noticed.map { RefUpdate($0, from: $1, to: nil) })
    }
  }
}
