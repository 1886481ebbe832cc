import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let sync = Command(
    name: "sync", group: .git, summary: "Commit task changes, pull and push", options: [local, pushAll, destination],
    examples: ["sync", "sync --local", "sync --to tasks"],
    details:
      "Only files under .transit/ are committed. Closing commits that no hook saw are applied, and provisional tasks "
      + "get their numbers. It never stashes or forces, and does not pull if other files would conflict."
  ) { invocation, session in
    var options = SyncOptions()
    options.isLocal = invocation.has(local)
    options.pushesAll = invocation.has(pushAll)
    options.destination = invocation.value(destination)
    if options.isLocal, options.destination != nil {
      throw UsageError(cause: "--local pushes nothing, so it cannot go with --to.", fix: "Leave out one of them.")
    }
    let report = try session.sync(options)
    try session.result(JSON(report), text: report.lines, failure: report.failure)
    if report.isProposal {
      session.console.hint("Open a pull request from \(report.destination ?? ""), and sync again once it is merged.")
    }
  }

  private static let local = Option("local", help: "Commit, but do not use the remote")
  private static let destination = Option("to", value: "BRANCH", help: "Push to this branch, for a pull request")
  private static let pushAll = Option("all", help: "Push even if that publishes commits to other files")
}

extension Session {
  /// Syncs, and lets git ask for a password if someone is there to answer.
  func sync(_ options: SyncOptions) throws -> SyncReport {
    var options = options
    options.mayPrompt = console.isInteractive
    return try tracker("Syncing", mayPrompt: true).synchronizer.sync(options)
  }
}
