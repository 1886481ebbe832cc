import Git
import Platform
import TransitStore
import UnicodeText

/// One sync, from start to report.
///
/// It works from one position of one branch. Each step is prepared off to the side and applied only if HEAD is still
/// there. If someone has committed meanwhile it starts over from their commit, and after any other change it stops.
struct SyncRun {
  let options: SyncOptions
  /// The tracker's repository.
  let repository: Repository
  let settings: Settings
  let commitCheck: CommitCheck
  let claimKeeper: ClaimKeeper
  let context: Context
  private let unpinnedNumbering: Numbering

  /// Where the branch is, as far as this sync knows.
  var position: HeadPosition
  /// Whether commits to other files may be pushed. Someone who asks for that does not mean those made afterwards.
  private(set) var mayPushOtherFiles: Bool
  /// False once the counter has proved out of reach, so that it stalls the sync only once.
  var usesCounter: Bool
  var report = SyncReport()
  /// The versions that have lost a merge in this sync.
  var losers: [OverwrittenVersion] = []
  /// Why some of the tracker's files are not committed. That does not stop the sync, but leaves it incomplete.
  var shortfall: TransitError?
  /// The files that are left out because of a problem.
  var filesWithProblems: Set<String> = []

  /// How often it starts over for tasks that were written while it ran.
  private static let mostPasses = 3
  /// How often one pass starts over because another process got in first.
  private static let mostAttempts = 20

  init(
    _ options: SyncOptions, startingAt position: HeadPosition, repositories: Repositories, numbering: Numbering,
    commitCheck: CommitCheck, claimKeeper: ClaimKeeper, context: Context
  ) throws {
    self.options = options
    self.position = position
    self.commitCheck = commitCheck
    self.claimKeeper = claimKeeper.askedFor(mayPrompt: options.mayPrompt)
    self.context = context
    repository = repositories.tracker.withoutOwnHooks
    settings = Settings(repositories: repositories)
    unpinnedNumbering = numbering.askedFor(mayPrompt: options.mayPrompt)
    mayPushOtherFiles = options.pushesAll
    usesCounter = try !options.isLocal || numbering.counter.authority() == .local
  }

  /// Neither of these writes a file once HEAD has left `position`.
  var numbering: Numbering { unpinnedNumbering.pinned(to: position) }
  var pipeline: WritePipeline { numbering.pipeline }
  var store: Store { unpinnedNumbering.pipeline.store }

  var isOnOwnBranch: Bool { settings.repositories.trackerBranch != nil }

  /// How a sentence about a later failure begins.
  var whatIsCommitted: String { shortfall == nil ? "The tasks are committed" : "The other tasks are committed" }

  mutating func perform() -> SyncReport {
    do {
      try syncUntilNothingIsLeft()
    } catch {
      if let shortfall { context.warn(shortfall.description) }
      report.failure = TransitError(wrapping: error)
    }
    do {
      try ClaimSweeper(keeper: claimKeeper).sweep(staysOffline: !usesCounter)
    } catch {
      context.warn("The claims are not in sync. \(TransitError(wrapping: error))")
    }
    return finishedReport()
  }

  /// Takes one step that needs no network, and nothing else.
  mutating func perform(only step: (inout SyncRun) throws -> Void) throws -> SyncReport {
    usesCounter = false
    try repeatUntilDone { run in
      try step(&run)
      return true
    }
    return finishedReport()
  }

  private mutating func finishedReport() -> SyncReport {
    do {
      let ids = Set(losers.filter { !$0.isSettled }.map(\.id))
      if !ids.isEmpty {
        report.overwritten = try Conflicts(pipeline: pipeline, store: store).all().filter { ids.contains($0.id) }
      }
    } catch {
      context.warn("Some versions were overwritten; see `transit conflicts`. \(TransitError(wrapping: error))")
    }
    report.failure = report.failure ?? shortfall
    return report
  }

  /// Tasks can be written while a sync runs, so it ends with a look at what is left.
  private mutating func syncUntilNothingIsLeft() throws {
    var left: [String] = []
    for _ in 0..<Self.mostPasses {
      try repeatUntilDone { run in
        guard run.options.isLocal else { return try run.exchange() }
        try run.commitEverything()
        return true
      }
      guard report.whySkipped == nil else { return }
      let uncommitted = try repository.uncommittedTrackerPaths()
      let hidden = try repository.hiddenTrackerFiles(uncommitted: uncommitted)
      left = try filesLeftBehind(uncommitted: Set(uncommitted).subtracting(hidden.flatMap(\.paths)))
      if left.isEmpty { return note(hidden) }
    }
    throw TransitError(
      .gitFailed, "\(left.count.counting("file")) stayed behind, such as \(left[0]).",
      fix: "Another process keeps changing it, or a hook keeps it out of commits. See to that, then sync again.")
  }

  /// The tracker's files that have changed since `position`, but for those with problems.
  private func filesLeftBehind(uncommitted: Set<String>) throws -> [String] {
    let now = try repository.position()
    // What another branch or the user's merge has is not this sync's to send.
    guard now.ref == position.ref, try repository.operationInProgress() == nil else { return [] }
    var changed = uncommitted.subtracting(filesWithProblems)
    if let head = now.commit, now != position {
      changed.formUnion(try repository.paths(differingBetween: position.commit, and: head, under: Layout.root))
    }
    return changed.filter { Layout.kind(of: $0) != nil }.sorted()
  }

  /// - Parameter step: Returns false if it lost a race.
  private mutating func repeatUntilDone(_ step: (inout SyncRun) throws -> Bool) throws {
    var backoff = Backoff(from: .milliseconds(50), to: .seconds(1))
    for _ in 0..<Self.mostAttempts {
      // The sync before this one may have moved the branch while this one waited for its turn.
      try catchUp()
      do {
        if try step(&self) { return }
      } catch is Overtaken {
        // The next round finds out by what.
      } catch let checkout as HalfDoneCheckout {
        throw TransitError(
          .gitFailed, "The pull stopped midway, and its files could not be put back. \(checkout.reasons)",
          fix: "The branch is where it was. Mend that, then discard the pulled files that `git status` shows.")
      } catch {
        // git also fails in many ways of its own when the work tree is changed under it.
        guard try isDisturbed() else { throw error }
      }
      _ = backoff.wait(until: Deadline(after: .seconds(5)))
    }
    throw TransitError(
      .gitFailed, "Other commits, edits or pushes kept getting in first.", fix: "Nothing is lost. Sync again.")
  }

  private func isDisturbed() throws -> Bool {
    try repository.position() != position || repository.operationInProgress() != nil
  }

  /// Takes in the commits that others have made on the branch. Throws if they have done anything else to HEAD.
  private mutating func catchUp() throws {
    guard try isDisturbed() else { return }
    let now = try repository.positionForSync()
    guard now.ref == position.ref else {
      throw TransitError(
        .gitFailed, "The work tree was switched to \(now.branch ?? "") during the sync of \(position.branch ?? "").",
        fix: "Nothing was done to that branch. Sync again on the one that you mean.")
    }
    let before = try repository.filesOutside(Layout.root, in: position.commit)
    if try repository.filesOutside(Layout.root, in: now.commit) != before { mayPushOtherFiles = false }
    position = now
  }

  /// A sync with a remote has failed if a task cannot get there. Without one, that is only worth a warning.
  private mutating func note(_ allHidden: [HiddenFiles]) {
    for hidden in allHidden {
      let problem = TransitError(.gitFailed, "Not everything could be committed. \(hidden.cause)", fix: hidden.fix)
      if options.isLocal || shortfall != nil { context.warn(problem.description) } else { shortfall = problem }
    }
  }
}
