import Git
import Platform

/// With a remote, only the remote decides. The local ref follows it and is never ahead.
extension Counter {
  func claim(_ tasks: [UniqueID], stated: [Claim], on remote: String, in session: inout Session) throws {
    func isSatisfied() -> Bool {
      let chain = Claims(session.known.chain)
      return !tasks.isEmpty && tasks.allSatisfy { chain.number(of: $0) != nil }
    }
    // Another process of this clone may have claimed for these tasks along with its own.
    if isSatisfied() { return try save(session.known) }

    // Usually the local chain is current, and one push does it. Without one, or with nothing to claim, look first.
    var remoteHasRef = try session.known.tip != nil && !tasks.isEmpty || fetch(from: remote, in: &session)
    var (backoff, standstills) = (Backoff(from: .milliseconds(10), to: .milliseconds(400)), 0)
    while !isSatisfied() {
      let next = try nextCommit(for: tasks, stated: stated, rebuilding: !remoteHasRef, in: session)
      guard let tip = next?.id ?? (remoteHasRef ? nil : session.known.tip) else { return }
      // A counter that has vanished must not be recreated from a stale copy before the branches have been consulted.
      let outcome = try reaching(remote, in: session) {
        try $0.push(tip, mayCreate: !remoteHasRef, until: session.deadline)
      }
      guard case .unconfirmed(let reason) = outcome else {
        session.known.extend(with: next?.claims ?? [], to: tip)
        return try follow(in: session)
      }

      guard backoff.wait(until: session.deadline) else { throw ClaimObstacle.contended }
      let before = (session.known.tip, remoteHasRef)
      remoteHasRef = try fetch(from: remote, in: &session)
      guard before == (session.known.tip, remoteHasRef) else { continue }
      // The tip has not moved, so this was a refusal, unless a rival held the remote's lock and has yet to land.
      standstills += 1
      guard standstills < 4, RemoteRef.isContention(reason) else {
        throw ClaimObstacle.refused(remote: remote, reason: reason)
      }
    }
  }

  /// Takes the remote's chain for the truth, and returns whether it has one. If it has none, the local chain stays.
  func fetch(from remote: String, in session: inout Session) throws -> Bool {
    guard let tip = try reaching(remote, in: session, { try $0.fetch(until: session.deadline) }) else { return false }
    try session.known.adopt(tip, in: repository)
    try follow(in: session)
    return true
  }

  /// Records the remote's chain here.
  private func follow(in session: Session) throws {
    try save(session.known)
    let local = try session.objects.target(of: Self.ref)
    guard let tip = session.known.tip, tip != local else { return }
    if try session.objects.swap(Self.ref, from: local, to: tip) == .locked { tracker.warn(lockAdvice) }
  }

  // MARK: The pause after a timeout

  private static let pauseMilliseconds: Int64 = 5 * 60_000
  private var pausePath: FilePath { tracker.store.sharedFolder / "timed-out" }

  /// Uses the network, unless it timed out a moment ago: a dead connection stalls one command and not all.
  private func reaching<Value>(_ remote: String, in session: Session, _ body: (RemoteRef) throws -> Value) throws
    -> Value
  {
    let timedOut = try files.readText(pausePath).flatMap { Int64($0) }
    if !ignoresPause, let timedOut, (0..<Self.pauseMilliseconds).contains(tracker.now.milliseconds &- timedOut) {
      throw ClaimObstacle.paused(remote: remote)
    }
    let hadFairChance = try session.deadline.remaining > timeout() / 2
    do {
      let value = try body(RemoteRef(Self.ref, on: remote, of: repository))
      if timedOut != nil { try files.remove(pausePath) }
      return value
    } catch RemoteRef.Failure.timedOut {
      // Time that went on lost races says nothing about the connection.
      guard hadFairChance else { throw ClaimObstacle.timedOut(remote: remote) }
      try files.replace(pausePath, with: Array(String(tracker.now.milliseconds).utf8))
      throw ClaimObstacle.timedOut(remote: remote)
    } catch RemoteRef.Failure.unreachable(let reason) {
      throw ClaimObstacle.unreachable(remote: remote, reason: reason)
    }
  }
}
