import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// A milestone laid out for reading.
struct MilestonePage {
  let progress: MilestoneProgress
  let dates: RelativeDates
  /// The width to fit. Nil cuts and wraps nothing.
  let width: Int?

  var lines: [Line] {
    let description = MarkdownLine.all(in: progress.milestone.description, width: width).map(\.line)
    let chart = BurnUpChart(progress: progress, dates: dates).lines(width: width ?? 80)
    return Line.stacking([heading, description, chart] + taskSections + [subTasksOutside])
  }

  /// One row for each milestone.
  static func table(of all: [MilestoneProgress], dates: RelativeDates) -> Table {
    let columns: [Table.Column] = [
      .init("Milestone", .shrinks(to: 16)), .init("Status", .drops(rank: 1)), .init("Progress", .drops(rank: 0)),
      .init("Done"), .init("Blocked", .drops(rank: 2)), .init("Due", .drops(rank: 3)),
    ]
    let rows = all.map { progress in
      [
        Line(progress.milestone.name, progress.milestone.isClosed ? .dim : .bold),
        Line(progress.milestone.statusName, progress.milestone.isClosed ? .dim : .plain),
        progress.bar(width: 16), Line("\(progress.doneCount) of \(progress.scope)"),
        progress.blockedCount > 0 ? Line("\(progress.blockedCount) blocked", Style(.red)) : Line(),
        progress.dueLine(dates),
      ]
    }
    return Table(columns: columns, rows: rows)
  }

  private var heading: [Line] {
    let milestone = progress.milestone
    let facts = [Line(milestone.statusName, .dim), progress.dueLine(dates)]
    let title = Line(joining: [Line(milestone.name, .bold)] + facts, separator: "  ")
    guard !progress.tasks.isEmpty else {
      let note = Line("No tasks yet. `transit edit REF... --milestone NAME` adds some.", .dim)
      return [title, note].flatMap { $0.hanging(after: Line(), width: width) }
    }
    var counts = [Line("\(progress.doneCount) of \(progress.scope) done")]
    if progress.blockedCount > 0 { counts.append(Line("\(progress.blockedCount) blocked", Style(.red))) }
    if progress.abandonedCount > 0 { counts.append(Line("\(progress.abandonedCount) abandoned", .dim)) }
    let percent = progress.scope == 0 ? 0 : progress.doneCount * 100 / progress.scope
    let bar = progress.bar(width: min(30, (width ?? 80) / 3)) + Line(" \(percent)%  ", .bold)
    return title.hanging(after: Line(), width: width)
      + Line(joining: counts, separator: ", ").hanging(after: bar, width: width)
  }

  private var taskSections: [[Line]] {
    let open = progress.tasks.filter(\.isOpen)
    let free = open.filter { !$0.isBlocked }
    let notStarted = free.filter { !$0.waitsForPerson && $0.status != .inProgress }
    return [
      section("Blocked", open.filter(\.isBlocked), note: Self.blockers),
      section("Waiting for a person", free.filter(\.waitsForPerson), note: \.statusLine),
      section("In progress", free.filter { $0.status == .inProgress }, note: \.planLine),
      section("To do", notStarted) { Line(joining: [$0.statusLine, $0.planLine], separator: "  ") },
    ]
  }

  /// Sub-tasks do not inherit a milestone, which is easy to overlook.
  private var subTasksOutside: [Line] {
    var insideCounts: [UniqueID: Int] = [:]
    for task in progress.tasks where task.isOpen {
      if let parent = task.parent?.foundID { insideCounts[parent, default: 0] += 1 }
    }
    let parents = progress.tasks.filter { $0.children.open > insideCounts[$0.id, default: 0] }.map(\.label)
    guard let first = parents.first else { return [] }
    let note =
      "Some open sub-tasks of \(parents.listedInBrief()) are not in this milestone. To add those of \(first), run "
      + "`transit list --parent \(first) --ids | transit edit - --milestone \(progress.milestone.name.quoted)`."
    return Line(note, .dim).hanging(after: Line(), width: width)
  }

  private static func blockers(of task: TransitTask) -> Line {
    if task.relations.isInCycle { return Line("in a cycle", Style(.red)) }
    let labels = task.openBlockerLabels
    guard labels.isEmpty else { return Line("waits for \(labels.listedInBrief())", Style(.red)) }
    return Line("its parent \(task.parent?.label ?? "") is blocked", Style(.red))
  }

  private func section(_ title: String, _ tasks: [TransitTask], note: (TransitTask) -> Line) -> [Line] {
    guard !tasks.isEmpty else { return [] }
    let columns: [Table.Column] = [
      .init(""), .init("", .shrinks(to: 24)), .init("", .shrinks(to: 20)), .init("", .drops(rank: 0)),
      .init("", .drops(rank: 1)),
    ]
    let rows = tasks.map { [$0.numberLine, $0.nameLine, note($0), $0.priorityLine, $0.assigneeLine] }
    let lines = Table(columns: columns, rows: rows).lines(fitting: width.map { $0 - 2 }, withHeader: false)
    return [Line(title, .bold) + Line("  \(tasks.count)", .dim)] + lines.map { "  " + $0 }
  }
}

extension MilestoneProgress {
  /// Its tasks, apart from the abandoned ones.
  fileprivate var scope: Int { tasks.count - abandonedCount }

  fileprivate func bar(width: Int) -> Line {
    let filled = scope == 0 ? 0 : doneCount * width / scope
    return Line.repeating("█", filled, Style(.green)) + .repeating("░", width - filled, .dim)
  }

  fileprivate func dueLine(_ dates: RelativeDates) -> Line {
    guard let due = milestone.due else { return Line() }
    guard !milestone.isClosed else { return Line("due \(due)", .dim) }
    let days = due.ordinal - dates.today.ordinal
    if days < 0 { return Line("due \(due), \((-days).counting("day")) ago", Style(.red, bold: true)) }
    return Line(days == 0 ? "due today" : "due \(due), in \(days.counting("day"))", days <= 1 ? Style(.yellow) : .plain)
  }
}
