import Git
import Platform
import TransitStore
import UnicodeText

/// What a hook did.
package struct HookReport: Sendable {
  /// Problems that the commit would introduce, for which pre-commit refuses it.
  package var refusals: [Problem] = []
  package var closed: [TaskChange] = []
  package var numbered: [TransitTask] = []
  /// How many files edited by hand were stamped.
  package var stamped = 0
  /// The abbreviated hash of the commit that took the new one's place.
  package var foldedInto: String?
  /// Whether the hook's changes wait in a work tree for someone to commit them.
  package var isUncommitted = false
}

extension Tracker {
  /// Does a hook's work. Does nothing in a repository that has neither `.transit/` nor a link.
  package static func run(_ hook: Hook, in context: Context) throws -> HookReport {
    // A refusal protects the files, so it is the one thing that Transit's own commits do not skip.
    guard
      try hook == .preCommit
        ? Repository.mayHaveStaged(Layout.root, in: context.directory, environment: context.environment)
        : context.environment[Hook.silencingVariable] == nil,
      let home = try Repository.enclosing(context.directory, environment: context.environment)
    else { return HookReport() }
    let own = Tracker(home, context: context)
    // What is being committed is this repository's own files, even if it links to another's.
    guard
      let tracker = try hook == .preCommit
        ? (own.store.exists() ? own : nil) : linkedOrOwn(from: home, context: context)
    else { return HookReport() }
    _ = try tracker.store.config()
    switch hook {
    case .preCommit: return HookReport(refusals: try tracker.problemsBeingCommitted())
    case .postCommit: return try tracker.afterCommit()
    case .prePush: return try tracker.beforePush()
    case .postMerge: return try tracker.afterMerge()
    }
  }

  /// The problems in the staged files that no parent of the commit has already.
  private func problemsBeingCommitted() throws -> [Problem] {
    let staged = try repository.stagedPaths(under: Layout.root).filter { Layout.kind(of: $0) != nil }
    let paths = try Set(staged).subtracting(repository.filtered(among: staged)).sorted()
    let versions = try repository.files(paths, at: ":0")
    // A file that was only moved has the problems that it had.
    let moved = paths.isEmpty ? [] : try repository.files(repository.stagedDeletions(under: Layout.root), at: "HEAD")
    return try newProblems(
      in: zip(paths, versions).compactMap { path, bytes in
        moved.contains(bytes) ? nil : bytes.map { (path, Document($0)) }
      })
  }

  /// The problems in these versions of files that HEAD's and MERGE_HEAD's versions do not have.
  func newProblems(in versions: [(path: String, document: Document)]) throws -> [Problem] {
    guard !versions.isEmpty else { return [] }
    let projects = try loadProjects()
    @Sendable func problems(_ document: Document, at path: String) -> [Problem] {
      switch Layout.kind(of: path) {
      case .task: TransitTask(TaskFile(document, path: path, zone: context.zone), projects: projects).problems
      case .project: ProjectFile(document, path: path).problems
      case .comment: CommentFile(document, path: path, zone: context.zone).problems
      case nil: []
      }
    }
    let faulty = versions.parallelMap { problems($0.document, at: $0.path) }.filter { !$0.isEmpty }
    let parents = try ["HEAD", "MERGE_HEAD"].map { try repository.files(faulty.map { $0[0].path }, at: $0) }
    // Lines shift, and some causes cite one, so that part of a cause does not count.
    let gist = { (problem: Problem) in problem.cause.split(separator: " on line ").first }
    return faulty.enumerated().flatMap { index, found in
      let known = parents.compactMap { $0[index] }.flatMap { problems(Document($0), at: found[0].path) }.map(gist)
      return found.filter { !known.contains(gist($0)) }
    }
  }

  private func beforePush() throws -> HookReport {
    let report = HookReport(numbered: try promoteInHook(.claiming))
    let uncommitted = try repository.uncommittedPaths(under: Layout.root).filter { Layout.kind(of: $0) != nil }.count
    let place = codeRepository == nil ? "" : " in \(root)"
    if uncommitted > 0 {
      warn(
        "This push leaves out uncommitted changes to \(uncommitted.counting("task file"))\(place). `transit sync` sends them."
      )
    }
    guard let codeRepository, codeRepository.commonDirectory != repository.commonDirectory,
      try repository.resolve("@{upstream}") != nil
    else { return report }
    let unpushed = try repository.log(["@{upstream}..HEAD"], touching: [Layout.root]).count
    if unpushed > 0 {
      warn("The tracker\(place) has \(unpushed.counting("unpushed commit")). `transit sync` sends them.")
    }
    return report
  }

  private func afterMerge() throws -> HookReport {
    let report = HookReport(numbered: try promoteInHook(.claiming))
    let code = workingRepository
    guard let old = try code.resolve("ORIG_HEAD"), let new = try code.head(), old != new else { return report }
    let arrived =
      codeRepository == nil ? Set(try code.paths(differingBetween: old, and: new, under: Layout.Kind.task.folder)) : []
    let commits = try code.log(mentioning: ClosingCommits.searchWords, in: "\(old)..\(new)")
    guard !arrived.isEmpty || !commits.isEmpty else { return report }

    let snapshot = try snapshot()
    let claims = try counter.knownClaims(consultingRef: false)
    if snapshot.entries.contains(where: {
      arrived.contains($0.task.path) && $0.statedNumber.map(claims.owner) == .some(nil)
    }) {
      // Nothing depends on it: a counter that is out of date only costs the next claim a second try.
      _ = try counter.fetch()
    }
    let waiting = try ClosingCommits(commits, upTo: new, in: code).unapplied(to: snapshot, in: store).map(
      \.entry.task.label)
    if !waiting.isEmpty {
      warn("Commits that close \(waiting.listed()) arrived without doing so. Run `transit sync` to apply them.")
    }
    return report
  }

  /// Promotes, and mentions a failure only if it is news: a timeout or a first refusal, not being offline.
  func promoteInHook(_ mode: PromotionMode, identitiesFrom revision: String = "HEAD") throws -> [TransitTask] {
    let promotion = try promote(mode, identitiesFrom: revision)
    switch promotion.obstacle {
    case .timedOut, .refused(_, isRepeat: false), .failed, .contended:
      warn("Some tasks are still provisional. \(promotion.obstacle?.description ?? "")")
    case .offline, .syncOff, .paused, .unreachable, .refused(_, isRepeat: true), nil: break
    }
    return promotion.numbered
  }
}
