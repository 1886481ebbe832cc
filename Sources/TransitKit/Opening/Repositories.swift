import Git

/// The repository that holds the tasks, and the one that the user works in. They differ only under `transit link`.
struct Repositories: Sendable {
  /// The repository that holds `.transit/`.
  var tracker: Repository
  /// The repository that the user is working in, if that is another one.
  private(set) var code: Repository?

  init(tracker: Repository, usedFrom working: Repository? = nil) {
    self.tracker = tracker
    code = working?.root == tracker.root ? nil : working
  }

  var isLinked: Bool { code != nil }

  /// The repository that the user is working in.
  var working: Repository {
    get { code ?? tracker }
    set {
      if isLinked { code = newValue } else { tracker = newValue }
    }
  }
}
