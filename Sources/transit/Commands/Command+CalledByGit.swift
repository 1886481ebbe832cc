import Platform
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The commands that git and Transit itself call. They speak on standard error, with the program's name in front.
extension Command {
  static let hook = Command(
    name: "hook", group: nil, summary: "Do a git hook's work",
    operands: [
      Operand(.word("HOOK")), Operand(.word("ARGUMENT"), count: .optional),
      Operand(.word("ARGUMENT"), count: .optional),
    ],
    options: [fallback], examples: ["hook post-commit"],
    details:
      "The hook scripts call this. It ends with status \(Hook.refusalStatus) when pre-commit refuses, and with 0 whatever else happens."
  ) { invocation, session in
    guard let hook = Hook(rawValue: invocation.operands[0]) else {
      let names = Hook.allCases.map(\.rawValue)
      throw UsageError(
        cause: "\(invocation.operands[0].quoted) is not one of Transit's hooks.", fix: "Use \(names.listed("or")).")
    }
    let context = session.contextForGit
    let report: HookReport
    do {
      if invocation.has(fallback), try Tracker.enclosing(context).setup.hasOtherCaller(of: hook) { return }
      session.console.progress.start("transit: still working", animated: false)
      report = try hook.run(in: context)
    } catch let error as TransitError where error.code == .noTracker {
      // A pull has brought the news that the tasks have moved, and nothing has gone wrong.
      return context.warn(error.description)
    } catch {
      // A failure of Transit's own must not stop the user's commit, merge or push.
      return context.warn("\(hook.rawValue) did not finish. \(TransitError(wrapping: error))")
    }
    for problem in report.refusals { context.warn(problem.description) }
    if !report.refusals.isEmpty {
      context.warn("Nothing was committed. Mend and `git add` the file, or commit with --no-verify.")
      throw Exit(status: Hook.refusalStatus)
    }
    for line in confirmation(of: report) { session.console.note(signature + line) }
  }

  static let mergeDriver = Command(
    name: "merge-driver", group: nil, summary: "Merge two versions of a task file for git",
    operands: ["BASE", "OURS", "THEIRS", "PATH"].map { Operand(.path($0)) }, options: [bases],
    examples: ["merge-driver %O %A %B %P"],
    details: "`transit init` configures git to call this. The result replaces OURS."
  ) { invocation, session in
    let files = invocation.operands.map { FilePath($0) }
    let outcome = try MergeDriver.run(
      base: files[0], ours: files[1], theirs: files[2], path: files[3].string, areBases: invocation.has(bases),
      in: session.contextForGit)
    throw Exit(status: outcome.rawValue)
  }

  static let pushInBackground = Command(
    name: BackgroundPush.command, group: nil, summary: "Push the tracker's own branch after a write",
    examples: [BackgroundPush.command], details: "Each write starts this. What it has to say, the next command says."
  ) { _, session in
    var context = session.context
    context.isInBackground = true
    context.mayUseTerminal = false
    let notices = try Tracker.locate(in: context).notices
    // Nobody is there to hear if a notice cannot be left either.
    context.warn = { try? notices.add($0) }
    let tracker = try Tracker.locate(in: context)
    try tracker.backgroundPush.run(tracker.synchronizer)
  }

  private static let fallback = Option(
    Hook.fallbackFlag, help: "Do nothing if a script or another entry calls the hook")
  private static let bases = Option("bases", help: "The sides are merge bases, so no loser is kept")
  fileprivate static let signature = Line("transit: ", .dim)

  private static func confirmation(of report: HookReport) -> [Line] {
    var lines = report.numbered.numberedLines
    lines += report.closed.map { $0.isChange ? $0.line : $0.after.confirmation("is done") }
    lines += report.closed.flatMap(\.consequenceLines)
    lines += report.inReview.map { change in
      change.after.confirmation(Line("is ready for review, and done once this is on \(report.defaultBranch)"))
    }
    if report.sent > 0 { lines.append(Line("Pushed \(report.sent.counting("task")) too")) }
    if report.stamped > 0 { lines.append(Line("Stamped \(report.stamped.counting("file")) edited by hand")) }
    if let hash = report.foldedInto {
      lines.append(Line("Folded into this commit, which is now ") + Line(hash, Style(.yellow)))
    }
    if report.isUncommitted { lines.append(Line("That change to .transit/ is not committed yet")) }
    return lines
  }
}

extension Session {
  /// The context, with warnings that name the program, since they appear among git's own.
  fileprivate var contextForGit: Context {
    var copy = context
    copy.warn = { [console] in console.note(Command.signature + Line($0)) }
    return copy
  }
}
