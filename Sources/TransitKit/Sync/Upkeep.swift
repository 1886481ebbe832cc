import Git
import Platform
import TransitStore

/// What a program that stays open, such as the board, needs in order to keep up.
package struct Upkeep {
  let repository: Repository
  let store: Store
  let settings: Settings
  let numbering: Numbering
  let claimKeeper: ClaimKeeper

  /// The folders in which a change can alter the tasks or their sync state.
  package func watchedFolders() throws -> [FolderWatcher.Folder] {
    let common = repository.commonDirectory
    let shared = [
      FolderWatcher.Folder(repository.gitDirectory, names: ["index", "ORIG_HEAD", "FETCH_HEAD", "COMMIT_EDITMSG"]),
      FolderWatcher.Folder(common, names: ["config", "packed-refs", "worktrees", store.sharedFolder.name]),
      FolderWatcher.Folder(common / "refs"),
      FolderWatcher.Folder(common / "reftable"),
      FolderWatcher.Folder(common / "worktrees", isDeep: false),
      FolderWatcher.Folder(store.sharedFolder, names: [KnownAllocations.fileName, LeaseRefs.unsentFileName]),
    ]
    let workTrees = try [repository] + repository.otherWorkTrees()
    return shared
      + workTrees.flatMap { workTree in
        [
          FolderWatcher.Folder(workTree.root.appending(Layout.root)),
          FolderWatcher.Folder(workTree.root, names: [Layout.root]),
          FolderWatcher.Folder(workTree.gitDirectory, names: ["HEAD"]),
        ]
      }
  }

  /// Uses no network.
  package func syncState() throws -> SyncState {
    let git = repository.offline
    var state = SyncState()
    state.isOn = try settings.isOn(.sync)
    let uncommitted = try git.uncommittedTrackerPaths()
    state.uncommitted = Self.countTrackerFiles(in: uncommitted)
    state.hidden = try git.hiddenTrackerFiles(uncommitted: uncommitted).flatMap(\.paths).count

    let position = try git.position()
    guard let upstream = settings.upstream(at: position) else { return state }
    state.upstream = upstream.name
    let ours = position.commit
    let theirs = try upstream.lastFetchedTip()
    guard ours != theirs else { return state }
    var base: ObjectID?
    if let ours, let theirs { base = try git.mergeBase(of: ours, and: theirs) }
    state.unpushed = try countFilesChanged(from: base, to: ours)
    state.waiting = try countFilesChanged(from: base, to: theirs)
    return state
  }

  /// Whether the branch has an upstream, and commits that this lacked at the last fetch.
  func isAhead() throws -> Bool {
    let position = try repository.position()
    guard let upstream = settings.upstream(at: position), let ours = position.commit else { return false }
    guard let theirs = try upstream.lastFetchedTip() else { return true }
    return try ours != theirs && !repository.isAncestor(ours, of: theirs)
  }

  /// Numbers provisional tasks and, if sync is on, fetches the upstream and the claims. It never prompts, and never pulls.
  ///
  /// - Returns: Why the remote could not be reached, or nil if it was or need not be.
  package func refresh() throws -> String? {
    let position = try repository.position()
    let obstacle = try numberProvisionalTasks(at: position)
    guard try settings.isOn(.sync), let source = settings.upstream(at: position)?.source else { return nil }
    do {
      let connection = try settings.transferConnection(to: source.remote, mayPrompt: false)
      try connection.updateTrackingBranch(of: source, with: claimKeeper.refspecsToNoticeClaims(on: source.remote))
      try claimKeeper.noticeClaims()
      // A claim that the remote has not taken says so on its card.
      try claimKeeper.askedFor().exchange()
      return obstacle?.isRepeatedRefusal == true ? nil : obstacle?.description
    } catch let failure as RemoteFailure {
      return CounterObstacle(failure, remote: source.remote).description
    }
  }

  /// Whether `transit.autoCommit` is on, there is something to sync, and nothing but `.transit/` would move.
  ///
  /// This goes by the last fetch. An unasked sync checks again, with the commits that it really works on.
  package func maySyncUnasked() throws -> Bool {
    guard try settings.isOn(.autoCommit) else { return false }
    let state = try syncState()
    guard state.isOn, state.waiting + state.unpushed > 0 else { return false }
    guard try repository.operationInProgress() == nil else { return false }
    let position = try repository.position()
    guard let ours = position.commit, let theirs = try settings.upstream(at: position)?.lastFetchedTip() else {
      return false
    }
    return try repository.differOnlyInTasks(ours, theirs)
  }

  /// A file that changed during the user's merge or rebase could keep that from going on, so the numbers then wait.
  private func numberProvisionalTasks(at position: HeadPosition) throws -> CounterObstacle? {
    do {
      let promotion = try numbering.pinned(to: position).askedFor().promote(.storing)
      numbering.pipeline.commitStoredNumbers(in: promotion.numbered.map(\.path), at: position)
      return promotion.obstacle
    } catch is Overtaken {
      return nil
    }
  }

  private func countFilesChanged(from base: ObjectID?, to tip: ObjectID?) throws -> Int {
    guard let tip else { return 0 }
    return Self.countTrackerFiles(
      in: try repository.offline.paths(differingBetween: base, and: tip, under: Layout.root))
  }

  private static func countTrackerFiles(in paths: [String]) -> Int { paths.count { Layout.kind(of: $0) != nil } }
}
