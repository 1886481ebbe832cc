import Git
import Platform
import TransitStore

/// How this clone's tasks stand to the upstream's, as far as the last fetch knows.
package struct SyncState: Equatable, Sendable {
  package var isOn = true
  /// The likes of `origin/main`. Nil if the branch has none.
  package var upstream: String?
  /// Counts of task, project and comment files.
  package var uncommitted = 0
  package var unpushed = 0
  package var waiting = 0

  package init() {}
}

/// What a program that stays open needs in order to keep up.
extension Tracker {
  /// The folders in which a change can alter the tasks or their sync state.
  package var watchedFolders: [FolderWatcher.Folder] {
    [
      .init(repository.root.appending(Layout.root)), .init(repository.root, names: [Layout.root]),
      .init(repository.gitDirectory, names: ["HEAD", "index", "ORIG_HEAD", "FETCH_HEAD", "COMMIT_EDITMSG"]),
      .init(repository.commonDirectory, names: ["config", store.sharedFolder.name]),
      .init(store.sharedFolder, names: ["claims"]),
    ]
  }

  /// Uses no network.
  package func syncState() throws -> SyncState {
    let git = repository.offline
    let count = { (paths: [String]) in paths.count { Layout.kind(of: $0) != nil } }
    var state = SyncState()
    state.isOn = try isOn(.sync)
    state.upstream = try upstream()?.name
    state.uncommitted = count(try git.uncommittedPaths(under: Layout.root))
    guard state.upstream != nil, let theirs = try git.resolve("@{upstream}"), let ours = try git.resolve("HEAD"),
      ours != theirs,
      let base = try git.mergeBase(of: theirs)
    else { return state }
    state.unpushed = count(try git.paths(differingBetween: base, and: ours, under: Layout.root))
    state.waiting = count(try git.paths(differingBetween: base, and: theirs, under: Layout.root))
    return state
  }

  /// Numbers provisional tasks and, if sync is on, fetches the upstream. It never prompts, and never moves HEAD.
  ///
  /// - Returns: Why the remote could not be reached, or nil if it was or need not be.
  package func refresh() throws -> String? {
    let promotion = try promote(.storing, using: Counter(tracker: self, ignoresPause: true))
    try autoCommit(Change(summary: "Store task numbers", paths: []), alsoIfOnlyNumbered: promotion.numbered.map(\.path))
    guard try isOn(.sync), let upstream = try upstream() else { return nil }
    do {
      try upstream.updateTrackingBranch(until: transferDeadline())
      return promotion.obstacle?.description
    } catch let failure as RemoteRef.Failure {
      return ClaimObstacle(failure, remote: upstream.remote).description
    }
  }

  /// Whether `transit.autoCommit` is on, there is something to sync, and nothing but `.transit/` would move.
  package func maySyncUnasked() throws -> Bool {
    guard try isOn(.autoCommit) else { return false }
    let state = try syncState()
    guard state.isOn, state.waiting + state.unpushed > 0,
      try repository.operationInProgress() == nil
    else { return false }
    return try repository.log(["-c", "HEAD...@{upstream}"], listingPaths: true).allSatisfy(\.changesOnlyTracker)
  }

  /// When to give up a fetch or push of the branch. One can be large, so it gets many times what a claim does.
  func transferDeadline() throws -> Deadline { Deadline(after: try counter.timeout() * 12) }

  private func upstream() throws -> Upstream? {
    try repository.currentBranch().flatMap { Upstream(of: $0, in: repository, mayPrompt: false) }
  }
}
