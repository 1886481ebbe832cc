import Git
import Platform
import TransitStore
import UnicodeText

/// One sync, from start to report.
///
/// It works from one position of one branch. Each step is prepared off to the side and applied only if HEAD is still
/// there. If someone has committed meanwhile it starts over from their commit, and after any other change it stops.
struct SyncRun {
  private let opened: Tracker
  let options: SyncOptions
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

  init(tracker: Tracker, options: SyncOptions, startingAt position: HeadPosition) throws {
    opened = tracker
    self.options = options
    self.position = position
    mayPushOtherFiles = options.pushesAll
    usesCounter = try !options.isLocal || tracker.counter.authority() == .local
  }

  /// The tracker, which writes no file once HEAD has left `position`.
  var tracker: Tracker { opened.pinned(to: position) }
  var repository: Repository { opened.withoutOwnHooks }

  /// How a sentence about a later failure begins.
  var whatIsCommitted: String { shortfall == nil ? "The tasks are committed" : "The other tasks are committed" }

  mutating func perform() -> SyncReport {
    do {
      try syncUntilNothingIsLeft()
    } catch {
      if let shortfall { opened.warn(shortfall.description) }
      report.failure = TransitError(wrapping: error)
    }
    do {
      let ids = Set(losers.filter { !$0.isSettled }.map(\.id))
      if !ids.isEmpty { report.overwritten = try opened.conflicts().filter { ids.contains($0.id) } }
    } catch {
      opened.warn("Some versions were overwritten; see `transit conflicts`. \(TransitError(wrapping: error))")
    }
    report.failure = report.failure ?? shortfall
    return report
  }

  /// Tasks can be written while a sync runs, so it ends with a look at what is left.
  private mutating func syncUntilNothingIsLeft() throws {
    var left: [String] = []
    for _ in 0..<3 {
      try repeatUntilDone()
      guard report.whySkipped == nil else { return }
      let uncommitted = try repository.uncommittedPaths(under: Layout.root)
      let hidden = try opened.hiddenFiles(uncommitted: uncommitted)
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

  private mutating func repeatUntilDone() throws {
    var backoff = Backoff(from: .milliseconds(50), to: .seconds(1))
    for _ in 0..<20 {
      // The sync before this one may have moved the branch while this one waited for its turn.
      try catchUp()
      do {
        if options.isLocal { return try commitEverything() }
        if try exchange() { return }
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
    let now = try opened.positionForSync()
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
      if options.isLocal || shortfall != nil { opened.warn(problem.description) } else { shortfall = problem }
    }
  }
}
