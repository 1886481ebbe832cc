import Git
import Platform
import TransitStore
import UnicodeText

/// Gives a clone a tracker on a branch: a new one, the one that a pointer names, or the one that is beside the code.
///
/// It can be killed at any step and repeated. A file leaves the work tree only after the branch has it, and only after
/// the pointer is written, so that nothing takes the rest for a tracker from which tasks were deleted.
struct MoveToBranch {
  let name: String
  let steps: SetupSteps
  let context: Context
  private let folder: CodeFolder
  private let checkout: TrackerCheckout

  init(named name: String, from workTree: Repository, steps: SetupSteps, context: Context) {
    self.name = name
    self.steps = steps
    self.context = context
    folder = CodeFolder(in: workTree, files: context.files)
    checkout = TrackerCheckout(of: workTree, files: context.files)
  }

  private var workTree: Repository { folder.workTree }

  /// What `init --branch` does.
  func move() throws -> SetupReport.Move {
    try requireNoOtherBranch()
    guard folder.pointsAt == nil else { return try follow() }
    try folder.removeLinks()
    let hasTracker = try folder.store.exists()
    try requireWholeTracker(isPresent: hasTracker)
    var finder = try BranchFinder(name, in: workTree, context: context)
    let tip = try finder.findTip(steps: steps)
    try folder.ignoreLinks()

    var commit: FolderCommit?
    if hasTracker || tip == nil {
      let message = hasTracker ? "Move the tracker to its own branch" : "Start the tracker"
      commit = try FolderCommit(of: folder, for: tip, adding: filesOfTrackerOnBranch(), message: message)
    }
    if let start = tip ?? commit?.id { try finder.create(at: start, steps: steps) }
    try checkout.create(on: name, steps: steps, warn: context.warn)
    let tracker = try openTracker()
    if let commit { try tracker.synchronizer.merge(commit) }

    let settingsWereEdited = try commit?.isUnchanged(Layout.config) == false
    if settingsWereEdited { throw Self.keptChanging }
    try tracker.store.locked {
      try folder.point(at: name)
      steps.record("made \(Layout.config) a pointer to the branch")
      try commit?.clearAway(leftoversTo: tracker.store)
    }
    try takeInStrayFiles(tracker)
    if hasTracker { try adviseOnUnpushedCommits() }
    return hasTracker ? .moved : tip == nil ? .started : .joined
  }

  /// What plain `init` does where the work tree has a pointer, or the clone has a checkout.
  func follow() throws -> SetupReport.Move {
    try requireNoOtherBranch()
    var finder = try BranchFinder(name, in: workTree, context: context)
    guard let tip = try finder.findTip(steps: steps) else {
      let reason = finder.obstacle ?? "Neither this clone nor its remote has that branch."
      throw TransitError(
        .noTracker, "The tasks are on the branch \(name.quoted). \(reason)",
        fix: "Run `transit sync` in the clone that has it, and then `transit init` here.")
    }
    try folder.ignoreLinks()
    try finder.create(at: tip, steps: steps)
    try checkout.create(on: name, steps: steps, warn: context.warn)
    guard folder.pointsAt != nil else { return .followed }
    // A move that was killed may have written only half of the pointer.
    let wasCutShort = try workTree.uncommittedPaths(among: [Layout.config]).isEmpty == false
    if wasCutShort { try folder.describe(name) }
    let hasStrays = try !folder.ownPaths().isEmpty
    try takeInStrayFiles(openTracker())
    if hasStrays { try adviseOnUnpushedCommits() }
    return .followed
  }

  /// Moves the files that are beside the pointer, such as those that a merge has brought from before the move.
  private func takeInStrayFiles(_ tracker: Tracker) throws {
    let mostRounds = 5
    for _ in 0..<mostRounds {
      let paths = try folder.ownPaths()
      guard !paths.isEmpty else {
        try context.files.removeEmptyFolders(below: workTree.root.appending(Layout.root))
        try folder.link(to: tracker.store)
        return
      }
      let commit = try FolderCommit(
        of: folder, for: tracker.repository.head(), message: "Take in files from beside the code")
      if !paths.allSatisfy(Layout.isLeftover) { try tracker.synchronizer.merge(commit) }
      try commit.clearAway(leftoversTo: tracker.store)
      let advice =
        try workTree.tracked(among: paths).isEmpty ? "" : " Run `git add \(Layout.root)` and commit their removal."
      context.warn("Moved \(paths.count.counting("file")) from \(Layout.root)/ to the branch \(name.quoted).\(advice)")
    }
    throw Self.keptChanging
  }

  /// Commits that a protected branch has refused would keep it ahead of its upstream for good.
  private func adviseOnUnpushedCommits() throws {
    let position = try workTree.position()
    guard let head = position.commit, let upstream = position.branch.flatMap({ Upstream(of: $0, in: workTree) }) else {
      return
    }
    guard let tip = try upstream.lastFetchedTip(), head != tip, try workTree.isAncestor(tip, of: head) else { return }
    guard try workTree.commitsToOtherFiles(from: head, excluding: [tip]) == 0 else { return }
    context.warn(
      "This branch is ahead of \(upstream.name) only by task changes, which the branch \(name.quoted) has now. "
        + "To drop those commits and keep your files, run `git reset --soft \(upstream.name)` first.")
  }

  private func openTracker() throws -> Tracker { try Tracker.open(checkoutOf: workTree, context: context) }

  /// The settings for a team, and the files that every tracker has if this one lacks them.
  private func filesOfTrackerOnBranch() throws -> [String: [UInt8]] {
    let own = try folder.store.read(Layout.config)?.bytes
    var config = own ?? Array(TrackerConfig.template.utf8)
    config = try TrackerConfig.setting(.merge, to: TrackerConfig.MergeStyle.fields.rawValue, in: config)
    config = try TrackerConfig.setting(.close, to: TrackerConfig.CloseRule.merged.rawValue, in: config)
    var files = [Layout.config: config]
    if own == nil, try folder.store.read(Layout.readme) == nil {
      files[Layout.readme] = PackageResources.tracker_readme_md
    }
    if try folder.store.read(Layout.attributes) == nil { files[Layout.attributes] = Array(MergeDriver.attributes.utf8) }
    return files
  }

  // MARK: Refusals

  private func requireNoOtherBranch() throws {
    guard let other = try [checkout.branch(), folder.pointsAt].compactMap(\.self).first(where: { $0 != name }) else {
      return
    }
    throw TransitError(
      .invalidInput, "The tracker is on the branch \(other.quoted) already.",
      fix: "To move it to \(name.quoted), run `transit init --no-branch` first.")
  }

  private func requireWholeTracker(isPresent: Bool) throws {
    try folder.store.requireKnownFormat()
    if !isPresent, try workTree.resolve("HEAD:\(Layout.root)") != nil {
      throw TransitError(
        .noTracker, "\(Layout.root)/ is committed, but this work tree lacks it.",
        fix: "Bring it back with `git restore \(Layout.root)`, or commit its removal. Then try again.")
    }
    guard isPresent, try context.files.exists(workTree.commonDirectory / "shallow") else { return }
    context.warn("This clone is shallow, so the older history of the tasks stays on the code's branches.")
  }

  static let keptChanging = TransitError(
    .ioFailed, "Another program keeps changing the files in \(Layout.root)/.", fix: "Let it finish.")
}
