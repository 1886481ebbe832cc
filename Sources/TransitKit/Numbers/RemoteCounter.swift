import Git
import Platform

/// The counter on a remote, which alone decides. The local ref follows it and is never ahead.
struct RemoteCounter {
  private let counter: Counter
  private let session: CounterSession
  private let remote: String
  private let timeout: Duration
  /// For the counter itself.
  private let connection: Connection

  private var memory: RemoteMemory { counter.memory }

  init(_ counter: Counter, on remote: String, in session: CounterSession) throws {
    self.counter = counter
    self.session = session
    self.remote = remote
    timeout = try counter.settings.timeout()
    connection = Connection(to: remote, of: session.repository, allowance: timeout, mayPrompt: counter.mayPrompt)
  }

  /// Meets a request, or throws the `CounterObstacle` that stands in the way.
  func allocate(_ request: NumberRequest) throws {
    // Another process of this clone may have got these tasks their numbers along with its own.
    if isMet(request) { return try session.save() }

    var request = request
    // Usually the local chain is current, and one push does it. Without one, or with no task to number, look first.
    let mayPushAtOnce = session.known.tip != nil && !request.tasks.isEmpty
    var remoteHasRef = try mayPushAtOnce || fetch()
    var hasReadAllBranches = false
    var backoff = Backoff(from: .milliseconds(10), to: .milliseconds(400))
    var standstills = 0
    while !isMet(request) {
      // A counter that has lost numbers may have lost others too, which only the branches still have.
      if !hasReadAllBranches, !remoteHasRef || session.known.hasUnrecordedStrays {
        session.learn(try reaching { try session.branches.onAllBranches(over: branchConnection()) })
        try session.save()
        hasReadAllBranches = true
      }
      let proposal = try session.propose(request, isRebuilding: !remoteHasRef)
      // With nothing to add there is still the local chain to push, if the remote has none.
      let unpublishedTip = remoteHasRef ? nil : session.known.tip
      guard let tip = proposal?.commit ?? unpublishedTip else { return }
      // A counter that has vanished must not be recreated from a stale copy before the branches have been read.
      let outcome = try reaching { try RemoteRef(Counter.ref, over: connection).push(tip, mayCreate: !remoteHasRef) }

      switch outcome {
      case .accepted(let branches):
        try memory.forgetRefusal()
        remoteHasRef = true
        let published = hasReadAllBranches ? [] : try numbersNew(on: branches)
        let taken = try accept(proposal, beside: published)
        request.prevailing += taken
        if taken.isEmpty || isMet(request) { return try follow() }

      case .unconfirmed(let reason, let mayBeContention):
        guard connection.wait(&backoff) else { throw CounterObstacle.contended }
        let tipBefore = session.known.tip
        let hadRef = remoteHasRef
        remoteHasRef = try fetch()
        guard session.known.tip == tipBefore, remoteHasRef == hadRef else { continue }
        // The tip has not moved, so this was a refusal, unless a rival held the remote's lock and has yet to land.
        standstills += 1
        guard mayBeContention, standstills < 4 else { throw try refused(because: reason) }
      }
    }
  }

  /// Takes the remote's chain for the truth, and returns whether it has one. If it has none, the local chain stays.
  @discardableResult
  func fetch() throws -> Bool {
    guard let tip = try reaching({ try RemoteRef(Counter.ref, over: connection).fetch() }) else { return false }
    try session.adopt(tip)
    try follow()
    return true
  }

  /// Takes in a proposal that the remote has accepted, and the numbers that have appeared on its branches.
  ///
  /// - Returns: Those of the numbers that the proposal has given again. That is how a counter shows that it was wound
  ///   back to the very commit that this clone last saw.
  private func accept(_ proposal: CounterSession.Proposal?, beside published: [Allocation]) throws -> [Allocation] {
    if !published.isEmpty {
      session.learn(published)
      try session.save()
    }
    guard let proposal else { return [] }
    try session.accept(proposal)
    return Allocations(published.filter { proposal.issued.contains($0.number) }).all
  }

  private func isMet(_ request: NumberRequest) -> Bool {
    let chain = Allocations(session.known.chain)
    let needingNumbers = request.tasks + request.prevailing.map(\.task)
    return !request.tasks.isEmpty && needingNumbers.allSatisfy { chain.number(of: $0) != nil }
  }

  /// Records the remote's chain here.
  private func follow() throws {
    try session.save()
    if try session.updateLocalRef() == .locked { counter.context.warn(counter.lockAdvice) }
  }

  private func refused(because reason: String) throws -> CounterObstacle {
    let isRepeat = try memory.refusal(by: remote) != nil
    let refusal = Refusal(remote: remote, reason: reason)
    try memory.remember(refusal)
    return .refused(refusal, isRepeat: isRepeat)
  }

  /// The numbers that have appeared on the remote's branches since this clone last looked.
  ///
  /// Nothing suggests that the counter is wrong here, so a number stands even if the branches cannot be read in time.
  private func numbersNew(on branches: [RemoteBranch]) throws -> [Allocation] {
    guard try counter.isAskedFor || !memory.isPaused(after: .branches) else { return [] }
    do {
      return try session.branches.newOn(branches, over: branchConnection())
    } catch RemoteFailure.timedOut {
      try memory.remember(.branches)
    } catch let failure as RemoteFailure {
      counter.context.warn("\(Self.unchecked) \(CounterObstacle(failure, remote: remote))")
    } catch let error as GitError {
      counter.context.warn("\(Self.unchecked) \(error)")
    }
    return []
  }

  private static let unchecked = "The new number was not checked against the remote's branches."

  /// Branches can be large, so whoever asked for the remote waits as long for them as for a pull.
  private func branchConnection() throws -> Connection {
    counter.isAskedFor ? try counter.settings.transferConnection(to: remote, mayPrompt: counter.mayPrompt) : connection
  }

  /// Uses the network, unless it timed out a moment ago: a dead connection stalls one command and not all.
  private func reaching<Value>(_ body: () throws -> Value) throws -> Value {
    if !counter.isAskedFor, try memory.isPaused(after: .counter) { throw CounterObstacle.paused(remote: remote) }
    // Time that went on lost races says nothing about the connection.
    let hadFairChance = connection.timeLeft > timeout / 2
    do {
      let value = try body()
      try memory.forget(.counter)
      return value
    } catch let failure as RemoteFailure {
      if failure == .timedOut, hadFairChance { try memory.remember(.counter) }
      throw CounterObstacle(failure, remote: remote)
    }
  }
}
