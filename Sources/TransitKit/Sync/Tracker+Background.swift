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
  /// Files that git ignores or overlooks, and that no sync will send.
  package var hidden = 0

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
    let uncommitted = try git.uncommittedPaths(under: Layout.root)
    state.uncommitted = count(uncommitted)
    state.hidden = try hiddenFiles(uncommitted: uncommitted).flatMap(\.paths).count
    let position = try git.position()
    guard let upstream = upstream(at: position) else { return state }
    state.upstream = upstream.name
    let ours = position.commit
    let theirs = try upstream.lastFetchedTip()
    guard ours != theirs else { return state }
    let base = try ours.flatMap { ours in try theirs.flatMap { try git.mergeBase(of: ours, and: $0) } }
    state.unpushed = count(try ours.map { try git.paths(differingBetween: base, and: $0, under: Layout.root) } ?? [])
    state.waiting = count(try theirs.map { try git.paths(differingBetween: base, and: $0, under: Layout.root) } ?? [])
    return state
  }

  /// Numbers provisional tasks and, if sync is on, fetches the upstream. It never prompts, and never pulls.
  ///
  /// - Returns: Why the remote could not be reached, or nil if it was or need not be.
  package func refresh() throws -> String? {
    let position = try repository.position()
    let promotion = try promoteInBackground(at: position)
    guard try isOn(.sync), let source = upstream(at: position)?.source else { return nil }
    do {
      try transferConnection(to: source.remote, mayPrompt: false).updateTrackingBranch(of: source)
      return promotion.obstacle?.isRepeatedRefusal == true ? nil : promotion.obstacle?.description
    } catch let failure as RemoteFailure {
      return ClaimObstacle(failure, remote: source.remote).description
    }
  }

  /// Whether `transit.autoCommit` is on, there is something to sync, and nothing but `.transit/` would move.
  ///
  /// This goes by the last fetch. An unasked sync checks again, with the commits that it really works on.
  package func maySyncUnasked() throws -> Bool {
    guard try isOn(.autoCommit) else { return false }
    let state = try syncState()
    guard state.isOn, state.waiting + state.unpushed > 0, try repository.operationInProgress() == nil else {
      return false
    }
    let position = try repository.position()
    guard let ours = position.commit, let theirs = try upstream(at: position)?.lastFetchedTip() else { return false }
    return try differOnlyInTasks(ours, theirs)
  }

  /// Whether no commit that only one of these two has changes anything outside `.transit/`.
  func differOnlyInTasks(_ ours: ObjectID, _ theirs: ObjectID) throws -> Bool {
    try commitsToOtherFiles(from: ours, excluding: [theirs]) + commitsToOtherFiles(from: theirs, excluding: [ours]) == 0
  }

  /// A file that changed during the user's merge or rebase could keep that from going on, so the numbers then wait.
  private func promoteInBackground(at position: HeadPosition) throws -> Promotion {
    do {
      let promotion = try pinned(to: position).promote(.storing, using: Counter(tracker: self, isAskedFor: true))
      let change = Change(summary: "Store task numbers", paths: [], position: position)
      try autoCommit(change, alsoIfOnlyNumbered: promotion.numbered.map(\.path))
      return promotion
    } catch is Overtaken {
      return Promotion()
    }
  }

  private func upstream(at position: HeadPosition) -> Upstream? {
    position.branch.flatMap { Upstream(of: $0, in: repository) }
  }
}
