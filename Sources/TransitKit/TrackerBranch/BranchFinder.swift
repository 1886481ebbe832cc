import Git
import TransitStore
import UnicodeText

/// Finds a tracker's branch, in this clone or on the remote.
struct BranchFinder {
  let name: String
  private(set) var repository: Repository
  let context: Context
  /// Why the remote could not be asked, if it could not.
  private(set) var obstacle: String?

  init(_ name: String, in repository: Repository, context: Context) throws {
    try name.requireBranchName()
    self.name = name
    self.repository = repository
    self.context = context
  }

  var ref: String { "refs/heads/\(name)" }
  private var settings: Settings { Settings(repositories: Repositories(tracker: repository)) }
  private var onRemote: BranchOnRemote? { settings.value(of: .remote).map { BranchOnRemote(remote: $0, ref: ref) } }

  /// The tip of the local branch, else of the remote's. Nil if there is neither. Throws if it holds more than a tracker.
  mutating func findTip(steps: SetupSteps) throws -> ObjectID? {
    try followOnRemote(steps: steps)
    let local = try repository.target(of: ref)
    if local == nil { try fetch() }
    let fetched = try onRemote.flatMap { try repository.target(of: $0.trackingRef) }
    guard let tip = local ?? fetched else { return nil }
    guard try repository.topLevelNames(in: tip) == [Layout.root] else {
      throw TransitError(
        .invalidInput, "The branch \(name.quoted) holds other files than \(Layout.root)/, so it is not a tracker's.",
        fix: "Choose another name with `transit init --branch NAME`, or take those files off that branch.")
    }
    return tip
  }

  /// Makes the local branch, unless there is one.
  func create(at tip: ObjectID, steps: SetupSteps) throws {
    guard try repository.target(of: ref) == nil else { return }
    try repository.updateRefs([RefUpdate(ref, from: nil, to: tip)])
    steps.record("created the branch \(name.quoted)")
  }

  /// Makes a plain `git fetch` bring the branch, which in a single-branch clone it would not.
  private mutating func followOnRemote(steps: SetupSteps) throws {
    guard let onRemote, try repository.follow(onRemote) else { return }
    steps.record("made git fetch \(onRemote.name)")
  }

  private mutating func fetch() throws {
    guard let onRemote else { return }
    guard try settings.isOn(.sync) else {
      obstacle = "transit.sync is off, so the remote was not asked."
      return
    }
    do {
      try settings.transferConnection(to: onRemote.remote, mayPrompt: false).updateTrackingBranch(of: onRemote)
    } catch let failure as RemoteFailure {
      obstacle = CounterObstacle(failure, remote: onRemote.remote).description
    }
  }
}
