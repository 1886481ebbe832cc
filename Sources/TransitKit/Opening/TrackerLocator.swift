import Git
import Platform
import TransitStore
import UnicodeText

/// Finds the repository that holds the tasks for a directory.
struct TrackerLocator {
  let context: Context

  /// The enclosing repository's link, else its tracker's branch, else its own `.transit/`, else the user's global setting.
  ///
  /// With none of those, it is the enclosing repository all the same: that is where a tracker would be.
  func locate() throws -> Repositories {
    let enclosing = try enclosing()
    if let enclosing, let found = try linkedOrOwn(of: enclosing) { return found }
    let configuration =
      try enclosing?.configuration ?? Configuration(in: context.directory, environment: context.environment)
    if let path = configuration[Setting.tracker.key], !path.isEmpty { return try tracker(at: path, from: enclosing) }
    guard let enclosing else {
      throw notInRepository(
        fix:
          "Start a tracker with `git init` and `transit init`, or name one in the global git setting transit.tracker."
      )
    }
    return Repositories(tracker: enclosing)
  }

  func enclosing() throws -> Repository? {
    try Repository.enclosing(context.directory, environment: context.environment, rememberingIn: Store.localFolderName)
  }

  func requireEnclosing() throws -> Repository {
    if let repository = try enclosing() { return repository }
    throw notInRepository(fix: "Run `git init` first, or go to a repository.")
  }

  /// The tracker that a repository links to or holds. Nil if it does neither.
  func linkedOrOwn(of repository: Repository) throws -> Repositories? {
    if let path = repository.configuration.localValue(of: Setting.tracker.key), !path.isEmpty {
      return try tracker(at: path, from: repository)
    }
    return try onOwnBranch(of: repository, usedFrom: repository) ?? own(of: repository)
  }

  /// The tracker that a clone keeps on a branch of its own. Nil if it does not.
  func onOwnBranch(of clone: Repository, usedFrom working: Repository?) throws -> Repositories? {
    guard let (checkout, branch) = try TrackerCheckout(of: clone, files: context.files).open() else { return nil }
    // Someone who has followed a link into the checkout is still working on the code.
    let code = working?.root == checkout.root ? try checkout.mainOrOtherWorkTree() : working
    return Repositories(tracker: checkout, onOwnBranch: branch, usedFrom: code)
  }

  /// The tracker that a repository holds itself, whether or not it links to another.
  func own(of repository: Repository) throws -> Repositories? {
    try holdsTracker(repository) ? Repositories(tracker: repository) : nil
  }

  /// The tracker at a path that the user has just typed, which is relative to the current directory.
  func tracker(atTyped path: String, from working: Repository) throws -> Repositories {
    try tracker(at: path.hasPrefix("~/") ? path : context.directory.appending(path).string, from: working)
  }

  /// The tracker at a path from a setting, which is relative to the main work tree.
  private func tracker(at path: String, from working: Repository?) throws -> Repositories {
    let home = context.environment["HOME"] ?? "~"
    let expanded = path.hasPrefix("~/") ? home + path.dropFirst() : path
    let folder = (working?.mainWorkTree ?? context.directory).appending(expanded).resolved
    let repository = folder == working?.root ? working : try repository(at: folder)
    if let repository, let found = try onOwnBranch(of: repository, usedFrom: working) { return found }
    guard let repository, try holdsTracker(repository) else {
      throw TransitError(
        .noTracker, "There is no tracker at \(path.quoted).",
        fix: "Run `transit init` there, point transit.tracker at another with `transit link PATH`, "
          + "or run `transit link --remove`.")
    }
    return Repositories(tracker: repository, usedFrom: working)
  }

  private func repository(at folder: FilePath) throws -> Repository? {
    guard try context.files.status(of: folder)?.kind == .folder else { return nil }
    return try Repository.other(at: folder, environment: context.environment, rememberingIn: Store.localFolderName)
  }

  private func holdsTracker(_ repository: Repository) throws -> Bool {
    try Store(of: repository, files: context.files).exists()
  }

  private func notInRepository(fix: String) -> TransitError {
    TransitError(.noTracker, "\(context.directory) is not in a git work tree.", fix: fix)
  }
}
