import Git
import Platform
import TransitStore
import UnicodeText

/// Brings a tracker from its own branch back beside the code. The branch stays, since it has part of the history.
///
/// It can be killed at any step and repeated. The clone uses the checkout until the work tree has every file.
struct MoveBack {
  let steps: SetupSteps
  let context: Context
  private let folder: CodeFolder
  private let checkout: TrackerCheckout

  init(to workTree: Repository, steps: SetupSteps, context: Context) {
    self.steps = steps
    self.context = context
    folder = CodeFolder(in: workTree, files: context.files)
    checkout = TrackerCheckout(of: workTree, files: context.files)
  }

  func move() throws {
    let tracker = try Tracker.open(checkoutOf: folder.workTree, context: context)
    if let failure = try tracker.synchronizer.sync(SyncOptions()).failure {
      context.warn("The tracker moves as this clone has it, since the sync before that failed. \(failure.cause)")
    }
    // If another clone has moved the tracker back already, both go on from the same commit.
    let movedFrom = try folder.store.config().movedFrom ?? tracker.repository.head()?.description
    for workTree in try tracker.repository.otherWorkTrees() {
      try CodeFolder(in: workTree, files: context.files).removeLinks()
    }
    let commit = try FolderCommit(
      of: folder, for: tracker.repository.head(), message: "Take in files from beside the code")
    if try !folder.ownPaths().allSatisfy(Layout.isLeftover) { try tracker.synchronizer.merge(commit) }

    // A sync in the background must not meet a checkout that is half gone.
    let wasMoved = try tracker.synchronizer.excludingSyncs {
      try tracker.store.locked {
        guard try commit.isCurrent() else { throw MoveToBranch.keptChanging }
        try copyFiles(from: tracker.store, movedFrom: movedFrom)
        steps.record("copied the tracker into \(Layout.root)/")
        try checkout.remove()
        return true
      }
    }
    guard wasMoved == true else { throw MoveToBranch.keptChanging }
  }

  /// The settings go last. Until then a pointer stays a pointer, and the files beside it count as strays.
  private func copyFiles(from tracker: Store, movedFrom: String?) throws {
    let files = context.files
    let root = folder.workTree.root
    let paths = try files.files(below: tracker.root.appending(Layout.root)).map { Layout.root + "/" + $0 }
    let deleted = Set(try folder.ownPaths()).subtracting(paths).filter { !Layout.isLeftover(at: $0) }
    for path in paths where path != Layout.config {
      try files.copy(tracker.root.appending(path), to: root.appending(path))
    }
    for path in deleted where path != Layout.config { try files.remove(root.appending(path)) }
    if !paths.contains(Layout.readme) { try files.remove(root.appending(Layout.readme)) }
    try files.flushAll(in: root)

    let config = try tracker.read(Layout.config)?.bytes ?? Array(TrackerConfig.template.utf8)
    try files.replace(root.appending(Layout.config), with: TrackerConfig.noting(movedFrom, in: config), durably: true)
  }
}
