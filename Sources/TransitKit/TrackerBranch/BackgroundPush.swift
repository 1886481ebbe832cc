import Git
import Platform
import TransitStore
import UnicodeText

/// Sends the commits of a tracker's branch from a short-lived process, so that no write waits for the remote.
package struct BackgroundPush: Sendable {
  let repositories: Repositories
  let store: Store
  let context: Context

  /// The command that the process runs.
  package static let command = "push-in-background"

  /// There for as long as some write is waiting for a process to send it.
  private var request: FilePath { store.localFolder / "push-wanted" }
  private var lock: FilePath { store.localFolder / "push-lock" }
  private var newFailure: FilePath { store.localFolder / "push-failure" }
  private var toldFailure: FilePath { store.localFolder / "push-failure-told" }

  /// Does nothing unless the tracker is on its own branch and has a remote to go to. A failure only warns.
  func start() {
    do {
      let settings = Settings(repositories: repositories)
      if settings.trackerOnRemote != nil, try settings.isOn(.sync) { try launch() }
    } catch {
      context.warn("The tasks are not being pushed. \(TransitError(wrapping: error))")
    }
  }

  private func launch() throws {
    // A program that uses the library is not Transit's.
    let candidates = [context.program?.string, "transit", repositories.tracker.configuration[Settings.executableKey]]
    guard let program = candidates.compactMap(\.self).lazy.compactMap(context.environment.locate).first else {
      throw TransitError(.ioFailed, "The program `transit` is not on the PATH.", fix: "Run `transit sync`.")
    }
    try store.files.createFolder(store.localFolder)
    try store.files.write([], to: request)
    try OtherProcesses.launch(
      [program.string, "-C", repositories.working.root.string, Self.command],
      environment: Repository.unanchored(context.environment))
  }

  /// The work of that process. If another is at it already, that one sends this one's write too.
  package func run(_ synchronizer: Synchronizer) throws {
    // A request can come between the last look and the end of the lock, when its own process has just given up.
    while try store.files.exists(request) {
      let hadTurn = try FileLock.holding(lock, until: Deadline(after: .zero)) {
        while try store.files.exists(request) {
          try store.files.remove(request)
          try push(with: synchronizer)
        }
        return true
      }
      guard hadTurn == true else { return }
    }
  }

  private func push(with synchronizer: Synchronizer) throws {
    var options = SyncOptions()
    options.isUnasked = true
    var failure: TransitError?
    do {
      let report = try synchronizer.sync(options)
      for conflict in report.overwritten { context.warn(conflict.notice) }
      for change in report.renumbered { context.warn("\(change.before.label) is now \(change.after.label).") }
      failure = report.failure
    } catch {
      failure = TransitError(wrapping: error)
    }
    // If another push is to follow, its outcome is the one that counts.
    guard let failure, try !store.files.exists(request) else { return }
    try store.files.replace(newFailure, with: Array(failure.description.utf8))
  }

  // MARK: Failures

  /// Why the last push failed. Nil if it did not, or a sync has succeeded since.
  func lastFailure() throws -> String? { try store.files.readText(newFailure) ?? store.files.readText(toldFailure) }

  /// Says so once.
  func tellOfFailure() throws {
    guard let failure = try store.files.readText(newFailure) else { return }
    context.warn("The last push of the tasks failed. \(failure)")
    // In a read-only repository it is said again, which beats failing a command that only reads.
    try? store.files.move(newFailure, to: toldFailure)
  }

  func forgetFailure() throws {
    for path in [newFailure, toldFailure] { try store.files.remove(path) }
  }
}
