import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// One screen on the work of all branches. Each line that asks for action gives the command.
struct StatusPage {
  let report: StatusReport
  let hasFetched: Bool
  let dates: RelativeDates
  /// Nil cuts nothing.
  let width: Int?

  /// One task: what there is to say about it, and what to run.
  private struct Entry {
    let task: TransitTask
    var facts: [Line] = []
    var commands: [String] = []
  }

  var lines: [Line] {
    let listed = Set((report.waiting + report.active).map(\.id))
    let sections = [
      section("Waiting for you", report.waiting.map(waitingEntry), most: 8),
      section("Under way", report.active.map(activeEntry), most: 8),
      section("Yours", report.mine.filter { !listed.contains($0.id) }.map(plainEntry), most: 4),
      section("Overdue", report.overdue.map(plainEntry), most: 4),
      nextSection, syncSection,
    ]
    return Line.stacking(sections)
  }

  // MARK: Entries

  private func waitingEntry(_ task: TransitTask) -> Entry {
    let label = task.label
    let place = task.shownVersion?.place
    let handover = task.claim.flatMap { $0.state == .handedOver ? $0 : nil }
    let who = handover?.actor ?? task.shownVersion?.author
    let since = handover?.lease.standing.date ?? task.lastStatusChangeDate
    let origin = [Line(who ?? ""), task.branchLine, Line(since.map(dates.text) ?? "", .dim)]
    guard task.handoffStatus == task.status else {
      let what =
        Line("handed over as ") + (task.handoffStatus?.line ?? "?") + ", but that version is not the latest here"
      var commands = report.hasRemote && !hasFetched ? ["transit status --fetch"] : []
      if let branch = task.claim?.branch { commands.append("transit take \(label) --from \(branch.shellWord)") }
      return Entry(task: task, facts: [what] + origin, commands: commands + ["transit release \(label) --force"])
    }
    let reject = "transit reject \(label) \"WHY\""
    switch task.status {
    case .readyForImplementation:
      let show = "transit show \(label)" + (place == nil ? "" : " --all-branches")
      return Entry(
        task: task, facts: [Line("spec to approve", task.statusLine.firstStyle)] + origin,
        commands: [show, "transit approve \(label)", reject])
    case .readyForReview where task.branchAwaitingMerge != nil && place == nil:
      let facts = [Line("to review", task.statusLine.firstStyle)] + origin + [Line("done once merged", .dim)]
      let commands = ["transit show \(label)", reject]
      return Entry(task: task, facts: facts, commands: commands)
    case .readyForReview:
      let accept = (place.map { $0.mergeCommand + " && " } ?? "") + "transit done \(label)"
      let look = place.map { "git diff HEAD...\($0.revision.shellWord)" } ?? "transit show \(label)"
      var facts = [Line("to review", task.statusLine.firstStyle)] + origin
      guard let version = task.shownVersion, !version.isCommitted, let folder = version.workTree else {
        return Entry(task: task, facts: facts, commands: [look, accept, reject])
      }
      facts.append(Line("not committed yet", Style(.yellow)))
      return Entry(task: task, facts: facts, commands: ["git -C \(folder.shellWord) status", look, reject])
    default:
      var facts = [Line("done, to merge", Style(.green, bold: true))] + origin
      if task.shownVersion?.isCommitted == false { facts.append(Line("not committed yet", Style(.yellow))) }
      return Entry(task: task, facts: facts, commands: [place?.mergeCommand].compactMap(\.self))
    }
  }

  private func activeEntry(_ task: TransitTask) -> Entry {
    let who = task.claim == nil ? Line(task[.assignee] ?? task.shownVersion?.author ?? "") : task.holderLine
    var entry = Entry(task: task, facts: [who, task.branchLine])
    if task.claim?.isMine == true { entry.facts.insert("yours", at: 0) }
    if task.status != .inProgress, task.claim?.lease.standing.status != .inProgress {
      entry.facts.append(task.statusLine)
    }
    if let last = report.lastSigns[task.id] { entry.facts.append(Line("last heard \(dates.text(last))", .dim)) }
    if task.claim == nil { entry.facts.append(Line("not claimed", .dim)) }
    if task.claim?.stands == false {
      entry.commands = ["transit claim \(task.label)", "transit release \(task.label)"]
    }
    return entry
  }

  private func plainEntry(_ task: TransitTask) -> Entry {
    Entry(task: task, facts: [task.statusLine, task.dueLine(dates), task.blockedLine, task.branchLine])
  }

  private func nextEntry(_ task: TransitTask) -> Entry {
    let facts = [task.approvedLine, task.priorityLine, task.dueLine(dates), task.earlierWork?.line ?? task.branchLine]
    return Entry(task: task, facts: facts)
  }

  // MARK: Sections

  private var nextSection: [Line] {
    guard let best = report.next.tasks.first else {
      return [Line("Next", .bold)] + wrapped(Line(NextPage.whyNone(in: report.next, isFiltered: false)), indent: 2)
    }
    var entries = report.next.tasks.map(nextEntry)
    entries[0].commands = ["transit claim \(best.label)"]
    return section("Next", entries, most: entries.count, total: report.next.readyCount, rest: "transit next --limit 20")
  }

  private func section(
    _ title: String, _ entries: [Entry], most: Int, total: Int? = nil, rest: String = "transit list --all-branches"
  ) -> [Line] {
    guard !entries.isEmpty else { return [] }
    let shown = width == nil ? entries[...] : entries.prefix(most)
    let labelWidth = shown.map(\.task.numberLine.width).max() ?? 0
    var lines = [Line(title, .bold) + Line(" (\(total ?? entries.count))", .dim)]
    for entry in shown { lines += self.lines(of: entry, labelWidth: labelWidth) }
    let more = (total ?? entries.count) - shown.count
    if more > 0 { lines.append(Line("  \(more) more: \(rest)", .dim)) }
    return lines
  }

  /// The facts go beside the name if there is room, and otherwise below it.
  private func lines(of entry: Entry, labelWidth: Int) -> [Line] {
    let indent = labelWidth + 4
    let title = "  " + entry.task.numberLine.padded(to: labelWidth + 2) + entry.task.flaggedNameLine
    let facts = Line(joining: entry.facts, separator: Line(" · ", .dim))
    var lines = [Line(joining: [title, facts], separator: "  ")]
    if let width, lines[0].width > width {
      lines = [title.truncated(to: width)] + (facts.isEmpty ? [] : wrapped(facts, indent: indent))
    }
    return lines + commandLines(entry.commands, indent: indent)
  }

  /// A command is never broken, so that it can be copied.
  private func commandLines(_ commands: [String], indent: Int) -> [Line] {
    var lines: [Line] = []
    for command in commands.map({ Line("→ ", .dim) + Line($0, Style(.blue)) }) {
      if let last = lines.last, let width, last.width + 3 + command.width <= width {
        lines[lines.count - 1] = last + "   " + command
      } else {
        lines.append(.spaces(indent) + command)
      }
    }
    return lines
  }

  private func wrapped(_ line: Line, indent: Int) -> [Line] { line.hanging(after: .spaces(indent), width: width) }

  // MARK: Sync

  private var syncSection: [Line] {
    let state = report.sync
    var items: [(text: String, command: String)] = []
    let counts = [
      (state.uncommitted, "uncommitted"), (state.unpushed, "not pushed"),
      (state.waiting, "to pull from \(state.upstream ?? "")"),
    ]
    var unsynced = counts.filter { $0.0 > 0 }.map { "\($0.counting("task file")) \($1)" }
    if report.unsentClaimCount > 0 { unsynced.append("\(report.unsentClaimCount.counting("claim")) unconfirmed") }
    if !unsynced.isEmpty { items.append((unsynced.joined(separator: ", "), "transit sync")) }
    if let failure = report.pushFailure { items.append(("The last push failed. \(failure)", "transit sync")) }
    if state.hidden > 0 { items.append(("\(state.hidden.counting("task file")) hidden from git", "transit doctor")) }
    if report.overwrittenCount > 0 {
      items.append(("\(report.overwrittenCount.counting("version")) overwritten in a merge", "transit conflicts"))
    }
    if !report.claimsOnUnknownTasks.isEmpty {
      let labels = report.claimsOnUnknownTasks.map { "\($0.lease.label) (\($0.whoAndWhere))" }.listedInBrief()
      items.append(("Claimed, but on no branch that this clone has: \(labels)", "transit status --fetch"))
    }
    var lines = items.flatMap { wrapped(Line($0.text), indent: 2) + commandLines([$0.command], indent: 4) }
    if lines.isEmpty {
      lines = [Line(state.upstream == nil ? "  Everything is committed." : "  Everything is committed and pushed.")]
    }
    if report.hasRemote, !hasFetched {
      lines += wrapped(
        Line("Other clones are as of the last fetch. `transit status --fetch` asks again.", .dim), indent: 2)
    }
    return [Line("Sync", .bold)] + lines
  }
}

extension OtherVersion.Place {
  var mergeCommand: String { "git merge \(revision.shellWord)" }
}
