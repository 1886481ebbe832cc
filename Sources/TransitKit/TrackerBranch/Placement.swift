import Git
import TransitStore
import UnicodeText

/// The part of `init` that decides whether the tracker moves, and which way.
struct Placement {
  private let workTree: Repository
  private let steps: SetupSteps
  private let context: Context

  init(in enclosing: Repository, steps: SetupSteps, context: Context) throws {
    let isInCheckout = TrackerCheckout(of: enclosing, files: context.files).isHost
    workTree = try isInCheckout ? enclosing.mainOrOtherWorkTree() ?? enclosing : enclosing
    self.steps = steps
    self.context = context
  }

  /// - Returns: Nil if the tracker is beside the code and stays there.
  func settle(at place: Initialization.Place?) throws -> (move: SetupReport.Move, branch: String)? {
    if let link = try linkToAnotherClone() {
      guard place != nil else { return nil }
      throw TransitError(
        .invalidInput, "This repository uses the tracker at \(link.quoted).",
        fix: "Move that one from there, or run `transit link --remove` first.")
    }
    let own = Tracker(Repositories(tracker: workTree), context: context)
    try own.setup.includeInSparseCheckout(steps: steps)
    if case .branch(let name) = place { return (try toBranch(name).move(), name) }

    let folder = CodeFolder(in: workTree, files: context.files)
    let checkedOut = try TrackerCheckout(of: workTree, files: context.files).branch()
    guard let name = folder.pointsAt ?? checkedOut else { return nil }
    let move = try toBranch(name).follow()
    let tracker = try Tracker.open(checkoutOf: workTree, context: context)
    guard try place != nil || folder.hasTrackerThatMovedBack(from: tracker.store) else { return (move, name) }
    try MoveBack(to: workTree, steps: steps, context: context).move()
    return (.movedBack, name)
  }

  private func toBranch(_ name: String) -> MoveToBranch {
    MoveToBranch(named: name, from: workTree, steps: steps, context: context)
  }

  private func linkToAnotherClone() throws -> String? {
    guard let path = workTree.configuration.localValue(of: Setting.tracker.key), !path.isEmpty else { return nil }
    return workTree.mainWorkTree.appending(path).resolved == workTree.mainWorkTree.resolved ? nil : path
  }
}
