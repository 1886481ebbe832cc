import Git
import Platform
import TransitStore
import UnicodeText

extension Tracker {
  /// Finds the tracker for the context' directory, and refuses one whose format is too new.
  package static func open(in context: Context) throws -> Tracker {
    let tracker = try locate(in: context)
    try tracker.requireFolder()
    _ = try tracker.store.config()
    return tracker
  }

  /// Finds where the tracker is or would be, without looking inside it. This is for commands that mend one.
  package static func locate(in context: Context) throws -> Tracker {
    let home = try Repository.enclosing(context.directory, environment: context.environment)
    if let home, let tracker = try linkedOrOwn(from: home, context: context) { return tracker }
    let configuration =
      try home?.configuration ?? Configuration(in: context.directory, environment: context.environment)
    if let path = configuration[Setting.tracker.key], !path.isEmpty {
      return try linked(to: path, from: home, context: context)
    }
    guard let home else {
      throw TransitError(
        .noTracker, "\(context.directory) is not in a git work tree.",
        fix:
          "Start a tracker with `git init` and `transit init`, or name one in the global git setting transit.tracker.")
    }
    return Tracker(home, context: context)
  }

  /// The enclosing repository as if it had no link, for commands that change only its own set-up.
  package static func enclosing(_ context: Context) throws -> Tracker {
    Tracker(try home(in: context), context: context)
  }

  /// As `locate`, but a link that leads nowhere is passed over, so that it can be mended.
  package static func locateOrEnclosing(_ context: Context) throws -> Tracker {
    do {
      return try locate(in: context)
    } catch let error as TransitError where error.code == .noTracker {
      return try enclosing(context)
    }
  }

  /// The tracker that a repository links to or holds. Nil if it does neither.
  static func linkedOrOwn(from home: Repository, context: Context) throws -> Tracker? {
    if let path = home.configuration.localValue(of: Setting.tracker.key), !path.isEmpty {
      return try linked(to: path, from: home, context: context)
    }
    let own = Tracker(home, context: context)
    return try own.store.exists() ? own : nil
  }

  /// The tracker at `path`, used from `home`.
  static func linked(to path: String, from home: Repository?, context: Context) throws -> Tracker {
    let expanded = path.hasPrefix("~/") ? (context.environment["HOME"] ?? "~") + path.dropFirst() : path
    let folder = (home?.mainWorkTree ?? context.directory).appending(expanded).resolved
    var repository = home
    if folder != home?.root {
      let isFolder = try context.files.status(of: folder)?.kind == .folder
      repository = isFolder ? try Repository.other(at: folder, environment: context.environment) : nil
    }
    guard let repository, case let tracker = Tracker(repository, from: home, context: context),
      try tracker.store.exists()
    else {
      throw TransitError(
        .noTracker, "There is no tracker at \(path.quoted).",
        fix:
          "Run `transit init` there, point transit.tracker at another with `transit link PATH`, or run `transit link --remove`."
      )
    }
    return tracker
  }

  /// The enclosing repository, for commands that set one up.
  static func home(in context: Context) throws -> Repository {
    if let home = try Repository.enclosing(context.directory, environment: context.environment) {
      return home
    }
    throw TransitError(
      .noTracker, "\(context.directory) is not in a git work tree.",
      fix: "Run `git init` first, or go to a repository.")
  }

  func requireFolder() throws {
    guard try !store.exists() else { return }
    if try isOutsideSparseCheckout() {
      throw TransitError(
        .noTracker, "This sparse checkout leaves out \(Layout.root)/.", fix: "Run `transit init` to check it out.")
    }
    throw TransitError(
      .noTracker, "There is no tracker in \(repository.root).",
      fix: "Start one with `transit init --project NAME`, or use another repository's with `transit link PATH`.")
  }

  func isOutsideSparseCheckout() throws -> Bool {
    try repository.isSparse && repository.resolve("HEAD:\(Layout.root)") != nil
  }
}
