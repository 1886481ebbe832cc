import Git
import Platform
import TransitStore
import UnicodeText

/// The source of task numbers: a chain of empty commits, each recording claims, that only compare-and-swap extends.
struct Counter {
  static let ref = "refs/transit/counter"

  /// Who decides the next number.
  enum Authority: Equatable {
    case local
    case remote(String)
    case nobody(ClaimObstacle)
  }

  let tracker: Tracker
  /// Whether the user is waiting for the remote, as in a sync. It is then tried even if it timed out a moment ago.
  var isAskedFor = false
  /// Whether git may ask for a passphrase.
  var mayPrompt = false

  private var repository: Repository { tracker.repository }
  private var store: Store { tracker.store }
  var memory: RemoteMemory { RemoteMemory(store: store, now: tracker.now) }

  /// Throws if a setting that bears on claims cannot be read.
  func authority() throws -> Authority {
    _ = try timeout()
    let remotes = repository.configuration.remotes
    let isSyncOn = try tracker.isOn(.sync)
    guard let remote = tracker.value(of: .remote) else {
      let reason =
        "None of the remotes \(remotes.listed()) is set to hold the counter: run `transit config remote NAME`."
      return remotes.isEmpty ? .local : .nobody(.failed(reason))
    }
    guard remotes.contains(remote) else {
      return .nobody(.failed("transit.remote names \(remote.quoted), which is not a remote."))
    }
    return isSyncOn ? .remote(remote) : .nobody(.syncOff)
  }

  /// The claims that this clone knows of. Writes nothing and uses no network.
  ///
  /// - Parameter consultingRef: Whether it is worth a call to git to see if the local ref knows more than the copy.
  func knownClaims(consultingRef: Bool) throws -> Claims {
    var known = try KnownClaims(of: store)
    if consultingRef || known.tip == nil, let tip = try repository.target(of: Self.ref) {
      try known.adopt(tip, in: repository.offline)
    }
    return known.all
  }

  /// Meets a request in one commit. Returns why it could not, or nil if it did.
  func claim(_ request: NumberRequest) throws -> ClaimObstacle? {
    try exclusively { session, authority in
      guard case .remote(let remote) = authority else { return try claimLocally(request, in: session) }
      try RemoteCounter(self, on: remote, in: session).claim(request)
    }
  }

  /// Learns the claims that other clones have made. Returns why it could not, or nil if it did or there is no remote.
  func fetch() throws -> ClaimObstacle? {
    try exclusively { session, authority in
      if case .remote(let remote) = authority { try RemoteCounter(self, on: remote, in: session).fetch() }
    }
  }

  func timeout() throws -> Duration { try Setting.timeout.duration(from: tracker.value(of: .timeout) ?? "") }

  /// Processes of one clone take turns, so that they do not race each other to the remote. Only claims wait for this
  /// lock: writes to tasks go on meanwhile.
  private func exclusively(_ body: (CounterSession, Authority) throws -> Void) throws -> ClaimObstacle? {
    let authority = try authority()
    if case .nobody(let obstacle) = authority { return obstacle }
    // A local claim is over in milliseconds, so a long queue for one is no reason to give up.
    let queueing = Deadline(after: try authority == .local ? .seconds(60) : timeout())
    try store.files.createFolder(store.sharedFolder)
    do {
      let done: Void? = try FileLock.holding(store.sharedFolder / "claim-lock", until: queueing) {
        try body(CounterSession(repository: repository, store: store), authority)
      }
      return done == nil ? .contended : nil
    } catch let obstacle as ClaimObstacle {
      return obstacle
    }
  }

  private func claimLocally(_ request: NumberRequest, in session: CounterSession) throws {
    var backoff = Backoff(from: .milliseconds(2), to: .milliseconds(100))
    var deadline: Deadline?
    while let proposal = try session.propose(request, isRebuilding: session.known.tip == nil) {
      let outcome = try session.swapLocalRef(to: proposal)
      if outcome == .swapped {
        try session.accept(proposal)
        break
      }
      // The time starts with the first lost race, so that a long rebuild does not use it up.
      let limit = try deadline ?? Deadline(after: timeout())
      deadline = limit
      guard backoff.wait(until: limit) else { throw outcome == .locked ? ClaimObstacle.failed(lockAdvice) : .contended }
      try session.adoptLocalRef()
    }
    try session.save()
  }

  var lockPath: FilePath { repository.commonDirectory.appending(Self.ref + ".lock") }
  var lockAdvice: String { "The counter is locked by \(lockPath). If no git process is running, delete that file." }
}

extension Tracker {
  var counter: Counter { Counter(tracker: self) }
}
