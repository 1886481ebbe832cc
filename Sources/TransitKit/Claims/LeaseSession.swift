import Git
import Platform

/// One turn at this clone's claims, under their lock.
///
/// A change is written here first, as unsent, and then offered to the remote. So a process that dies at any step leaves
/// a claim that is either confirmed or will be tried again.
final class LeaseSession {
  private(set) var leases: [UniqueID: StoredLease]
  let remote: LeaseRemote
  /// The remote's branches at the last push that it answered.
  private(set) var branchesAtPush: [RemoteBranch] = []
  /// The task that this process is racing for. Losing that race is no news to anyone.
  var contested: UniqueID?

  private let refs: LeaseRefs
  private let identity: HolderIdentity
  private let lostClaims: LostClaims
  private let merged: MergedTasks
  /// The claims that an earlier process could not send. Much may have happened to their tasks since.
  private var lateClaims: Set<UniqueID>
  private var hasMissedDefaultBranch = false
  private var context: Context { identity.context }

  /// How often a push is repeated that may only have met another's lock.
  private static let mostStandstills = 4
  private static let mostRounds = 20

  init(refs: LeaseRefs, remote: LeaseRemote, identity: HolderIdentity, merged: MergedTasks) throws {
    self.refs = refs
    self.remote = remote
    self.identity = identity
    lostClaims = LostClaims(store: refs.store)
    self.merged = merged
    leases = try refs.read()
    lateClaims = Set(leases.filter { $0.value.unsent == .claim && $0.value.lease?.phase == .held }.keys)
  }

  func lease(on task: UniqueID) -> Lease? { leases[task]?.lease }

  /// Writes leases in this clone. `send` offers them to the remote.
  func put(_ changes: [UniqueID: Lease], as reason: StoredLease.Unsent) throws {
    var new = leases
    for (task, lease) in changes {
      if remote.isAbsent, lease.phase == .released {
        new[task] = nil
      } else {
        let isStillNew = leases[task]?.unsent == .claim
        new[task] = try commit(lease, after: leases[task]?.onRemote, as: isStillNew ? .claim : reason)
      }
    }
    try adopt(new, isOwnDoing: true)
  }

  /// Takes in the remote's claims. Returns false if it gave no answer.
  @discardableResult
  func fetch() throws -> Bool { try fetch(with: nil) }

  /// The same, and in the same trip the default branch, which tells of the tasks whose claims have been removed.
  @discardableResult
  func fetchWithDefaultBranch() throws -> Bool {
    let branch = try merged.defaultBranch()
    if branch == nil, try refs.repository.head() != nil, !hasMissedDefaultBranch {
      hasMissedDefaultBranch = true
      context.warn(merged.adviceWithoutDefaultBranch)
    }
    guard try fetch(with: branch?.onRemote) else { return false }
    if let tip = try merged.defaultBranch()?.remoteTip { try remote.fetchTaskFiles(of: tip) }
    try dropLateClaimsOnFinishedTasks()
    return true
  }

  private func dropLateClaimsOnFinishedTasks() throws {
    let late = leases.filter { lateClaims.contains($0.key) && $0.value.unsent == .claim }.compactMapValues(\.lease)
    lateClaims = []
    let standings = try merged.standings(of: Array(late.keys))
    var new = leases
    for (task, lease) in late where standings[task].map(lease.isOvertaken) == true {
      new[task] = try commit(lease.ended(as: .released, at: context.now), after: leases[task]?.onRemote, as: .ending)
    }
    try adopt(new, isOwnDoing: false)
  }

  private func fetch(with branch: BranchOnRemote?) throws -> Bool {
    guard let fetched = try remote.fetch(with: branch) else { return false }
    let theirs = try refs.leases(at: fetched)
    var new = theirs
    for (task, own) in leases where own.unsent != nil { new[task] = try reconciled(own, with: theirs[task]) }
    try adopt(new, isOwnDoing: false)
    return true
  }

  /// Offers the remote whatever it has yet to accept. Each lease ends up confirmed, lost or still unsent.
  func send() throws {
    if !lateClaims.isEmpty { try fetchWithDefaultBranch() }
    var backoff = Backoff(from: .milliseconds(10), to: .milliseconds(400))
    var standstills = 0
    for _ in 0..<Self.mostRounds where !unsent.isEmpty {
      // Whether a released claim has reached the remote at all is known only by looking.
      let updates = unsent.map(Self.update).filter { $0.old != nil || $0.new != nil }
      var failure: RemoteNamespace.PushOutcome?
      if !updates.isEmpty {
        guard let outcome = try remote.push(updates) else { return }
        try confirm(outcome)
        failure = outcome
      }
      let offered = unsent
      guard !offered.isEmpty, try fetch() else { return }
      guard unsent == offered, let failure else { continue }
      standstills += 1
      guard failure.mayBeContention, standstills < Self.mostStandstills else {
        return remote.noteRefusal(failure.reason)
      }
      _ = backoff.wait(until: Deadline(after: .seconds(1)))
    }
  }

  private var unsent: [UniqueID: StoredLease] { leases.filter { $0.value.unsent != nil } }

  private static func update(for task: UniqueID, _ stored: StoredLease) -> RefUpdate {
    RefUpdate(LeaseRefs.ref(of: task), from: stored.parent, to: stored.lease?.phase == .released ? nil : stored.commit)
  }

  private func confirm(_ outcome: RemoteNamespace.PushOutcome) throws {
    branchesAtPush = outcome.branches
    var new = leases
    for task in outcome.accepted.compactMap(LeaseRefs.task) {
      if new[task]?.lease?.phase == .released { new[task] = nil } else { new[task]?.unsent = nil }
    }
    try adopt(new, isOwnDoing: true)
  }

  /// What becomes of an unsent lease, given what the remote has now.
  private func reconciled(_ own: StoredLease, with theirs: StoredLease?) throws -> StoredLease? {
    guard let lease = own.lease, let reason = own.unsent, theirs?.commit != own.commit else { return theirs }
    if theirs == nil, lease.phase == .released { return nil }
    if theirs?.commit == own.parent { return own }

    let other = theirs?.lease
    let continuesOwnClaim = reason != .ending && other?.isSameClaim(as: lease) == true && other?.phase != .rejected
    let findsTaskFree = reason == .claim && lease.phase != .released && other?.stands(at: context.now) != true
    guard continuesOwnClaim || findsTaskFree else { return theirs }
    return try commit(lease, after: theirs?.commit, as: reason)
  }

  private func commit(_ lease: Lease, after parent: ObjectID?, as reason: StoredLease.Unsent) throws -> StoredLease {
    // Each lease follows the one before, so that a remote which allows only fast-forwards takes it.
    let id = try CommitObject.writeInternal(
      message: lease.message, parents: parent.map { [$0] } ?? [], in: PlumbingStore(repository: refs.repository),
      of: refs.repository)
    return StoredLease(commit: id, parent: parent, lease: lease, unsent: reason)
  }

  // MARK: Telling those who have lost

  /// - Parameter isOwnDoing: Whether this process has made the change, as opposed to hearing of it.
  private func adopt(_ new: [UniqueID: StoredLease], isOwnDoing: Bool) throws {
    let me = try identity.current()
    for (task, stored) in leases where stored.commit != new[task]?.commit {
      guard let old = stored.lease, let news = news(of: old, becoming: new[task]?.lease) else { continue }
      if old.holder == me, isOwnDoing || task == contested { continue }
      let isOfThisClone = try lostClaims.record(news, of: task, lostBy: old.holder)
      // A hook does not know the actor, and may be all that the holder gets to see.
      let mayBeHolder = old.holder != me && old.holder.workTree == me?.workTree && !isOwnDoing
      if isOfThisClone, mayBeHolder { context.warn(news) }
    }
    try refs.write(new, replacing: leases)
    leases = new
  }

  /// Nil unless the holder has lost the task.
  private func news(of old: Lease, becoming new: Lease?) -> String? {
    guard old.phase == .held || old.phase == .handedOver else { return nil }
    let start = "\(old.holder.actor) no longer holds \(old.label)."
    if let claim = new?.claim(at: context.now, isConfirmed: true, isMine: false), new?.holder != old.holder {
      return "\(start) It \(claim.predicate(in: context.zone))."
    }
    let isGone = new == nil || new?.phase == .released
    return old.phase == .held && isGone ? "\(start) Someone has released the claim, or finished the task." : nil
  }
}
