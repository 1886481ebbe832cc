import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let sync = Command(
    name: "sync", group: .git, summary: "Commit task changes, pull and push", options: [local, pushAll],
    examples: ["sync", "sync --local"],
    details:
      "Only files under .transit/ are committed. Closing commits that no hook saw are applied, and provisional tasks "
      + "get their numbers. It never stashes or forces, and does not pull if other files would conflict."
  ) { invocation, session in
    var options = SyncOptions()
    options.isLocal = invocation.has(local)
    options.pushesAll = invocation.has(pushAll)
    options.mayPrompt = session.console.isInteractive
    try show(session.tracker("Syncing", mayPrompt: true).sync(options), session)
  }

  private static let local = Option("local", help: "Commit, but do not use the remote")
  private static let pushAll = Option("all", help: "Push even if that publishes commits to other files")

  private static func show(_ report: SyncReport, _ session: Session) throws {
    let json: JSON = [
      "upstream": JSON(report.upstream), "received": .number(report.received), "sent": .number(report.sent),
      "numbered": .number(report.numbered.count + report.renumbered.count),
      "overwritten": .number(report.overwritten.count),
      "closed": .number(report.closed.count), "committed": .number(report.committed),
    ]
    try session.result(json, text: report.lines, failure: report.failure)
  }
}
