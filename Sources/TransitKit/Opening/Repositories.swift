import Git
import Platform

/// The repository that holds the tasks, and the one that the user works in. They differ under `transit link`,
/// and where the tracker is on a branch of its own.
struct Repositories: Sendable {
  /// The repository that holds `.transit/`.
  var tracker: Repository
  /// The repository that the user is working in, if that is another one.
  private(set) var code: Repository?
  /// The tracker's own branch, if `tracker` is the checkout of that.
  let trackerBranch: String?

  init(tracker: Repository, onOwnBranch branch: String? = nil, usedFrom working: Repository? = nil) {
    trackerBranch = branch
    self.tracker = tracker
    code = working?.root == tracker.root ? nil : working
  }

  var isLinked: Bool { code != nil }

  /// The folder by which a link names the tracker.
  var home: FilePath { trackerBranch == nil ? tracker.root : tracker.mainWorkTree }

  /// Whether the two are work trees of the same clone.
  var isOneClone: Bool { working.commonDirectory == tracker.commonDirectory }

  /// The repository that the user is working in.
  var working: Repository {
    get { code ?? tracker }
    set {
      if isLinked { code = newValue } else { tracker = newValue }
    }
  }
}
