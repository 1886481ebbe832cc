import Git
import Platform
import TransitStore
import UnicodeText

/// A clone's checkout of the branch that holds its tracker. Every work tree of the clone uses it.
struct TrackerCheckout {
  /// Any work tree of the clone.
  let host: Repository
  private let files: FileSystem

  init(of host: Repository, files: FileSystem) {
    self.host = host
    self.files = files.with(host.sharing)
  }

  /// The name of its folder.
  static let name = "checkout"

  private var ownFolder: FilePath { Store.localFolder(in: host.commonDirectory) }
  private var workTree: InnerWorkTree { InnerWorkTree(at: ownFolder.appending(Self.name), of: host) }
  /// Names the branch. It is written last and removed first, so a checkout that is half made or half gone is never used.
  private var marker: FilePath { ownFolder / "tracker-branch" }

  /// Whether the user is in the checkout itself, as after `cd .transit/tasks`.
  var isHost: Bool { host.root == workTree.folder }

  /// Nil if the clone does not use one.
  func branch() throws -> String? { try files.readText(marker)?.trimmed }

  /// Nil if the clone does not use one. Throws if it does and that is damaged.
  func open() throws -> (repository: Repository, branch: String)? {
    guard let branch = try branch() else { return nil }
    guard let repository = try workTree.open() else {
      throw TransitError(
        .noTracker, "This clone's checkout of the branch \(branch.quoted), which holds the tasks, is gone.",
        fix: "Run `transit init` to make it again.")
    }
    return (repository, branch)
  }

  /// Checks the branch out, unless that is done.
  func create(on branch: String, steps: SetupSteps, warn: (String) -> Void) throws {
    if try self.branch() != nil {
      if try workTree.open() != nil { return }
      try setAsideDamagedFolder(warn: warn)
      try files.remove(marker)
    }
    try files.createFolder(ownFolder)
    let repository = try workTree.create(on: branch)
    try files.flushAll(in: repository.root)
    try files.replace(marker, with: Array("\(branch)\n".utf8), durably: true)
    steps.record("checked out the branch \(branch.quoted) in the git directory")
  }

  /// Removes the checkout. The branch stays.
  func remove() throws {
    try files.remove(marker)
    try workTree.remove()
  }

  /// It may have hand edits that were never committed.
  private func setAsideDamagedFolder(warn: (String) -> Void) throws {
    guard try files.exists(workTree.folder.appending(Layout.root)) else { return }
    let place = ownFolder.appending("damaged-checkout-\(SystemClock.now())")
    try files.move(workTree.folder, to: place)
    warn("git had lost its record of the tracker's checkout. The files that were in it are now in \(place).")
  }
}
