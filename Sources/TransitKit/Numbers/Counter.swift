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
  /// Whether to try the remote even though it timed out a moment ago.
  var ignoresPause = false

  var repository: Repository { tracker.repository }
  var files: FileSystem { tracker.store.files }
  private var claimsPath: FilePath { tracker.store.sharedFolder / "claims" }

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
    var known = try KnownClaims(readingFrom: claimsPath, files: files)
    if consultingRef || known.tip == nil, let tip = try repository.target(of: Self.ref) {
      try known.adopt(tip, in: repository.offline)
    }
    return known.all
  }

  /// Makes sure that each of `tasks` has a number, in one commit. A task that has one in the chain keeps it.
  ///
  /// - Parameter stated: The numbers in the task files. New ones lie above them.
  /// - Returns: Why it could not be done, or nil if it was.
  func claim(for tasks: [UniqueID], stated: [Claim]) throws -> ClaimObstacle? {
    try exclusively { session, authority in
      guard case .remote(let remote) = authority else { return try claimLocally(tasks, stated: stated, in: &session) }
      try claim(tasks, stated: stated, on: remote, in: &session)
    }
  }

  /// Learns the claims that other clones have made. Returns why it could not, or nil if it did or there is no remote.
  func fetch() throws -> ClaimObstacle? {
    try exclusively { session, authority in
      if case .remote(let remote) = authority { _ = try fetch(from: remote, in: &session) }
    }
  }

  /// One turn at the counter.
  struct Session {
    let objects: any ObjectStore
    let deadline: Deadline
    var known: KnownClaims
  }

  /// The commit that gives `tasks` their numbers, on top of the known chain. Nil if the chain lacks nothing.
  ///
  /// - Parameter rebuilding: Whether the chain has gone missing, so that the tasks on every branch count too.
  func nextCommit(for tasks: [UniqueID], stated: [Claim], rebuilding: Bool, in session: Session) throws
    -> (id: ObjectID, claims: [Claim])?
  {
    let inFiles = stated + (rebuilding ? try claimsOnBranches() : [])
    let ceiling = session.known.all.ceiling(considering: inFiles.map(\.number))
    let claims = Claims(session.known.chain)
      .additions(numbering: tasks, keeping: session.known.strays + inFiles.filter { $0.number <= ceiling })
    guard !claims.isEmpty else { return nil }
    let message = claims.map { "\($0)\n" }.joined()
    return (
      try CommitObject.writeEmpty(message: message, parent: session.known.tip, in: session.objects, of: repository),
      claims
    )
  }

  func save(_ known: KnownClaims) throws { try known.write(to: claimsPath, files: files) }

  func timeout() throws -> Duration { try Setting.timeout.duration(from: tracker.value(of: .timeout) ?? "") }

  /// Processes of one clone take turns, so that they do not race each other to the remote. Only claims wait for this
  /// lock: writes to tasks go on meanwhile.
  private func exclusively(_ body: (inout Session, Authority) throws -> Void) throws -> ClaimObstacle? {
    let authority = try authority()
    if case .nobody(let obstacle) = authority { return obstacle }
    // A local claim is over in milliseconds, so the time spent queueing for one does not count against it.
    let queueing = Deadline(after: try authority == .local ? .seconds(60) : timeout())
    try files.createFolder(tracker.store.sharedFolder)
    do {
      let done: Void? = try FileLock.holding(tracker.store.sharedFolder / "claim-lock", until: queueing) {
        var session = Session(
          objects: repository.openObjects(), deadline: try authority == .local ? Deadline(after: timeout()) : queueing,
          known: try KnownClaims(readingFrom: claimsPath, files: files))
        try session.known.adopt(session.objects.target(of: Self.ref), in: repository)
        try body(&session, authority)
      }
      return done == nil ? .contended : nil
    } catch let obstacle as ClaimObstacle {
      return obstacle
    }
  }

  private func claimLocally(_ tasks: [UniqueID], stated: [Claim], in session: inout Session) throws {
    var backoff = Backoff(from: .milliseconds(2), to: .milliseconds(100))
    while let next = try nextCommit(for: tasks, stated: stated, rebuilding: session.known.tip == nil, in: session) {
      let outcome = try session.objects.swap(Self.ref, from: session.known.tip, to: next.id)
      if outcome == .swapped {
        session.known.extend(with: next.claims, to: next.id)
        break
      }
      guard backoff.wait(until: session.deadline) else {
        throw outcome == .locked ? ClaimObstacle.failed(lockAdvice) : .contended
      }
      try session.known.adopt(session.objects.target(of: Self.ref), in: repository)
    }
    try save(session.known)
  }

  var lockPath: FilePath { repository.commonDirectory.appending(Self.ref + ".lock") }
  var lockAdvice: String { "The counter is locked by \(lockPath). If no git process is running, delete that file." }

  /// The numbers of the tasks on every local and remote-tracking branch.
  private func claimsOnBranches() throws -> [Claim] {
    var seen: Set<ObjectID> = []
    let blobs = try repository.branchTips().flatMap { try repository.files(under: Layout.Kind.task.folder, at: $0) }
      .filter { Layout.kind(of: $0.path) == .task && seen.insert($0.blob).inserted }
    let tasks = zip(blobs, try repository.objects(named: blobs.map(\.blob.description)))
      .map { TaskFile(Document($1?.bytes ?? []), path: $0.path, zone: .utc) }
      .sorted { ($0.values.creationDate ?? .distantPast, $0.path) < ($1.values.creationDate ?? .distantPast, $1.path) }
    return tasks.compactMap { task in task.values.number.map { Claim(number: $0, task: task.id) } }
  }
}

extension Tracker {
  var counter: Counter { Counter(tracker: self) }
}
