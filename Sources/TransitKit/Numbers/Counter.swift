import Git
import Platform
import TransitStore
import UnicodeText

/// The source of task numbers: a chain of empty commits that record allocations, which only compare-and-swap extends.
struct Counter {
  static let ref = "refs/transit/counter"

  /// Who decides the next number.
  enum Authority: Equatable {
    case local
    case remote(String)
    case nobody(CounterObstacle)
  }

  let repository: Repository
  let store: Store
  let settings: Settings
  let context: Context
  /// Whether the user is waiting for the remote, as in a sync. It is then tried even if it timed out a moment ago.
  var isAskedFor = false
  /// Whether git may ask for a passphrase.
  var mayPrompt = false

  var memory: RemoteMemory { RemoteMemory(store: store, now: context.now) }
  var lockPath: FilePath { repository.commonDirectory.appending(Self.ref + ".lock") }
  var lockAdvice: String { "The counter is locked by \(lockPath). If no git process is running, delete that file." }

  /// Whether git's lock on the ref has been there for longer than any living process would hold it.
  func isLockedForLong() throws -> Bool {
    guard let lock = try store.files.status(of: lockPath) else { return false }
    return SystemClock.now() - lock.modified > 5000
  }

  /// Throws if a setting that bears on the counter cannot be read.
  func authority() throws -> Authority {
    _ = try settings.timeout()
    let isSyncOn = try settings.isOn(.sync)
    let remotes = repository.configuration.remotes
    guard let remote = settings.value(of: .remote) else {
      guard !remotes.isEmpty else { return .local }
      return .nobody(
        .failed("None of the remotes \(remotes.listed()) is set to hold the counter: run `transit config remote NAME`.")
      )
    }
    guard remotes.contains(remote) else {
      return .nobody(.failed("transit.remote names \(remote.quoted), which is not a remote."))
    }
    return isSyncOn ? .remote(remote) : .nobody(.syncOff)
  }

  /// The allocations that this clone knows of. Writes nothing and uses no network.
  func knownAllocations(consultingRef: Bool = false) throws -> Allocations {
    try KnownAllocations.current(in: store, of: repository, consultingRef: consultingRef)
  }

  /// Meets a request in one commit. Returns why it could not, or nil if it did.
  func allocate(_ request: NumberRequest) throws -> CounterObstacle? {
    try takingTurn { session, authority in
      guard case .remote(let remote) = authority else { return try allocateLocally(request, in: session) }
      try RemoteCounter(self, on: remote, in: session).allocate(request)
    }
  }

  /// Learns of the numbers that other clones have given. Returns why it could not, or nil if it did or has no remote.
  func fetch() throws -> CounterObstacle? {
    try takingTurn { session, authority in
      if case .remote(let remote) = authority { try RemoteCounter(self, on: remote, in: session).fetch() }
    }
  }

  /// Processes of one clone take turns, so that they do not race each other to the remote.
  ///
  /// Only the counter waits for this lock: writes to tasks go on meanwhile.
  private func takingTurn(_ body: (CounterSession, Authority) throws -> Void) throws -> CounterObstacle? {
    let authority = try authority()
    if case .nobody(let obstacle) = authority { return obstacle }
    // A local turn is over in milliseconds, so a long queue for one is no reason to give up.
    let patience = try authority == .local ? .seconds(60) : settings.timeout()
    try store.files.createFolder(store.sharedFolder)
    // Every release takes the lock under this name.
    let lock = store.sharedFolder / "claim-lock"
    do {
      let hadTurn = try FileLock.holding(lock, until: Deadline(after: patience)) {
        try body(CounterSession(repository: repository, store: store), authority)
        return true
      }
      return hadTurn == true ? nil : .contended
    } catch let obstacle as CounterObstacle {
      return obstacle
    }
  }

  private func allocateLocally(_ request: NumberRequest, in session: CounterSession) throws {
    var backoff = Backoff(from: .milliseconds(2), to: .milliseconds(100))
    var deadline: Deadline?
    while let proposal = try session.propose(request, isRebuilding: session.known.tip == nil) {
      let outcome = try session.swapLocalRef(to: proposal)
      if outcome == .swapped {
        try session.accept(proposal)
        break
      }
      // The time starts with the first lost race, so that a long rebuild does not use it up.
      let limit = try deadline ?? Deadline(after: settings.timeout())
      deadline = limit
      guard backoff.wait(until: limit) else {
        throw outcome == .locked ? CounterObstacle.failed(lockAdvice) : CounterObstacle.contended
      }
      try session.adoptLocalRef()
    }
    try session.save()
  }
}
