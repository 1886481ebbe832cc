import Git
import UnicodeText

/// How to claim a task.
public struct ClaimOptions: Sendable {
  /// The status that the task gets.
  public var status = Status.inProgress
  /// How long the claim lasts without a renewal. Nil is two hours for an agent, and seven days for a person.
  public var duration: Duration?
  /// Whether to take the task although someone else holds it.
  public var isForced = false

  public init() {}
}

/// A task that was just claimed.
public struct ClaimedTask: Sendable {
  public let change: TaskChange
  /// Why the claim holds only within this clone. Nil if it is confirmed.
  public let whyUnconfirmed: String?
  /// Who had the task before, if their claim expired or their handoff was rejected.
  package let earlierWork: EarlierWork?
}

/// Claims tasks. The claim comes first, because that is the step which only one can win. The task's file follows.
struct Claimer {
  let keeper: ClaimKeeper
  let overviews: OverviewLoader
  let reader: TaskReader
  let taker: Taker
  let mover: TaskMover
  let catchUp: CatchUp

  /// A claim that has been won, and what it was decided on.
  private struct Win {
    let task: TransitTask
    let overview: Overview
    let lease: Lease
    let replaced: Lease?
    let whyUnconfirmed: String?
  }

  private var context: Context { keeper.identity.context }

  /// Each lost race means that someone else has got a task, so only a fault could make this many in a row.
  private static let mostRounds = 200

  /// Claims all of the tasks or none. Their files change in one write.
  func claim(_ references: [String], _ options: ClaimOptions) throws -> [ClaimedTask] {
    var wins: [Win] = []
    do {
      for reference in references {
        let win = try win(options) { overview in
          let task = try overview.find(reference)
          try check(task, isForced: options.isForced)
          return task
        }
        guard let win else { throw Self.keptLosing }
        wins.append(win)
      }
    } catch  where !wins.isEmpty {
      throw givingBack(wins, after: error)
    }
    return try start(wins, as: options.status)
  }

  /// - Returns: The task, or else nil and what stands in the way.
  func claimNext(among query: TaskQuery, onlyApproved: Bool, _ options: ClaimOptions) throws
    -> (claimed: ClaimedTask?, next: NextTasks)
  {
    var best = query
    best.limit = 1
    var next: NextTasks?
    let win = try win(options) { overview in
      next = try reader.next(in: overview, among: best, onlyApproved: onlyApproved)
      return next?.tasks.first
    }
    guard let next else { throw Self.keptLosing }
    return (try win.map { try start([$0], as: options.status)[0] }, next)
  }

  // MARK: The claim

  /// - Parameter choose: Gives the task to try for. It is asked again after each lost race.
  private func win(_ options: ClaimOptions, choose: (Overview) throws -> TransitTask?) throws -> Win? {
    let seconds = try seconds(of: options)
    try Self.check(options.status)
    return try keeper.takingTurn { session in
      let holder = try keeper.identity.require()
      var fetchedBranches: Set<String> = []
      try fetch(in: session)
      try session.send()
      for _ in 0..<Self.mostRounds {
        let overview = try overviews.everywhere()
        guard let task = try choose(overview) else { return nil }
        if let branch = task.earlierWork?.branch, !session.remote.isAbsent, fetchedBranches.insert(branch).inserted {
          try session.remote.fetchBranch(branch)
          continue
        }
        let replaced = session.lease(on: task.id)
        let lease = Lease(
          on: task, by: holder, branch: try keeper.identity.branch(), status: options.status, seconds: seconds,
          at: context.now, replacing: replaced)
        guard try race(for: task, with: lease, replacing: replaced, in: session) else { continue }
        let isUnsent = session.leases[task.id]?.unsent != nil && !session.remote.isAbsent
        let whyUnconfirmed = isUnsent ? session.remote.obstacle ?? "Other pushes kept getting in first." : nil
        return Win(task: task, overview: overview, lease: lease, replaced: replaced, whyUnconfirmed: whyUnconfirmed)
      }
      throw Self.keptLosing
    }
  }

  private func race(for task: TransitTask, with lease: Lease, replacing old: Lease?, in session: LeaseSession) throws
    -> Bool
  {
    try keeper.lostClaims.admit(lease.holder, to: task.id)
    session.contested = task.id
    defer { session.contested = nil }
    try session.put([task.id: lease], as: .claim)
    try session.send()
    guard session.lease(on: task.id) == lease else { return false }

    // Since the fetch, someone may have claimed the task, finished it and had the claim removed. The push would not
    // show that, but the default branch would.
    guard let branch = try keeper.merged.defaultBranch(), let tip = branch.onRemote?.tip(among: session.branchesAtPush),
      tip != branch.remoteTip
    else { return true }
    try fetch(in: session)
    let current = try overviews.everywhere().task(withID: task.id)
    if current.map(Lease.Standing.init) == Lease.Standing(of: task) { return true }
    try giveBack(task.id, lease: lease, restoring: old, in: session)
    return false
  }

  private func fetch(in session: LeaseSession) throws {
    try session.fetchWithDefaultBranch()
    catchUp.takeInFetchedTasks()
  }

  private func giveBack(_ task: UniqueID, lease: Lease, restoring old: Lease?, in session: LeaseSession) throws {
    guard session.lease(on: task) == lease else { return }
    try session.put([task: old ?? lease.ended(as: .released, at: context.now)], as: .ending)
    try session.send()
  }

  // MARK: The task's file

  private func start(_ wins: [Win], as status: Status) throws -> [ClaimedTask] {
    do {
      for win in wins where win.task.presence != .here {
        _ = try taker.take(win.overview.versions[win.task.id]?.first, of: win.task, in: win.overview)
      }
      let changes = try mover.move(wins.map(\.task.id.description), comment: nil) { _ in TaskEdit(status: status) }
      return zip(wins, changes).map { win, moved in
        var change = moved
        change.source = win.task.shownVersion
        return ClaimedTask(change: change, whyUnconfirmed: win.whyUnconfirmed, earlierWork: win.task.earlierWork)
      }
    } catch {
      throw givingBack(wins, after: error)
    }
  }

  /// - Returns: The error to throw.
  private func givingBack(_ wins: [Win], after error: any Error) -> TransitError {
    let failure = TransitError(wrapping: error)
    do {
      try keeper.takingTurn { session in
        for win in wins { try giveBack(win.task.id, lease: win.lease, restoring: win.replaced, in: session) }
      }
      return failure
    } catch {
      let cause = "\(failure.cause) The claim could not be given back either. \(TransitError(wrapping: error).cause)"
      let commands = wins.map { "`transit release \($0.task.label)`" }.listedInBrief()
      return TransitError(failure.code, cause, fix: "\(failure.fix) Then run \(commands).")
    }
  }

  // MARK: Refusals

  private func check(_ task: TransitTask, isForced: Bool) throws {
    if let claim = task.claim, claim.stands, !claim.isMine, !isForced {
      throw TransitError(
        claim: claim, "\(task.label) \(claim.predicate(in: context.zone)).",
        fix: "Take another with `transit next --claim`, or take this one over with `--force`.")
    }
    guard !task.isOpen else { return }
    let place = task.shownVersion.map { " " + $0.place.phrase } ?? ""
    let remedy = task.presence == .here ? "" : "`transit take \(task.label)` and "
    throw TransitError(
      .invalidStatus, "\(task.label) is \(task.statusName)\(place).",
      fix: "To work on it again, first run \(remedy)`transit move \(task.label) idea`.")
  }

  private static func check(_ status: Status) throws {
    guard status.isTerminal || status.isHandoff else { return }
    throw TransitError(
      .invalidStatus, "A claim is for work under way, and a task that is \(status.rawValue) has none.",
      fix: "Use idea, planning, spec or in-progress.")
  }

  private func seconds(of options: ClaimOptions) throws -> Int {
    guard let duration = options.duration else { return context.isAgent ? ClaimLength.forAgent : ClaimLength.forPerson }
    let seconds = Int(clamping: duration.components.seconds)
    guard ClaimLength.range.contains(seconds) else { throw ClaimLength.refusal(of: "\(seconds)s") }
    return seconds
  }

  private static let keptLosing = TransitError(
    .gitFailed, "Other claims kept getting in first.", fix: "Nothing was claimed. Try again.")
}
