import Markdown
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// A report laid out as Markdown, or for a terminal with a chart.
struct ReportPage {
  let report: Report
  let zone: Zone

  private static let chartedWeeks = 26

  var markdown: [Line] {
    var blocks = [["# \(title)"], summary]
    for section in report.sections {
      blocks.append(["## \(section.project?.name.escapedForMarkdown ?? "No project")"])
      for (heading, tasks) in [("Completed", section.done), ("Abandoned", section.abandoned)] where !tasks.isEmpty {
        blocks += [
          ["### \(heading) (\(tasks.count))"],
          tasks.map { "- **\($0.label)** \($0.name.escapedForMarkdown) (\(facts(of: $0)))" },
        ]
      }
    }
    // Of a run of weeks in which nothing happened, the first stands for all.
    let rows = report.weeks.indices.filter { $0 < 2 || !report.weeks[($0 - 2)...$0].allSatisfy(\.isEmpty) }.map {
      index in
      let week = report.weeks[index]
      let isGap =
        index > 0 && index + 1 < report.weeks.count && report.weeks[(index - 1)...(index + 1)].allSatisfy(\.isEmpty)
      return "| \(isGap ? "…" : week.monday.description) | \(week.done) | \(week.abandoned) |"
    }
    if !rows.isEmpty {
      blocks += [["## Weekly throughput"], ["| Week of | Completed | Abandoned |", "|---|--:|--:|"] + rows]
    }
    return blocks.joined(separator: [""]).map { Line($0) }
  }

  func lines(width: Int) -> [Line] {
    let sections = report.sections.map { section in
      let rows = (section.done + section.abandoned).map { task in
        [
          task.status == .done ? Line("  ✓", Style(.green)) : Line("  ✗", .dim), task.numberLine, task.nameLine,
          Line(facts(of: task), .dim),
        ]
      }
      let table = Table(
        columns: [.init(""), .init(""), .init("", .shrinks(to: 28)), .init("", .drops(rank: 0))], rows: rows)
      let name = (section.project?.line ?? "No project").restyled { $0.isBold = true }
      return (name + Line("  " + Self.counts(section.done, section.abandoned), .dim)).wrapped(to: width)
        + table.lines(fitting: width, withHeader: false)
    }
    let head = ([Line(title, .bold)] + summary.map { Line($0) }).flatMap { $0.wrapped(to: width) }
    return Array(([head, chart(width: width)] + sections).filter { !$0.isEmpty }.joined(separator: [Line()]))
  }

  private var title: String {
    "Report" + (report.since.map { report.until == nil ? " since \($0)" : " from \($0)" } ?? "")
      + (report.until.map { " to \($0)" } ?? "")
  }

  private var summary: [String] {
    guard !report.sections.isEmpty else { return ["Nothing was completed or abandoned."] }
    let tenths = (report.done.count * 20 / max(1, report.weeks.count) + 1) / 2
    let pace =
      "\(Self.counts(report.done, report.abandoned)) in \(report.weeks.count.counting("week")): \(tenths / 10).\(tenths % 10) completed a week."
    let times = Report.LeadTime(of: report.done).map {
      "From creation to done: median \(Self.span($0.median)), mean \(Self.span($0.mean)), longest \(Self.span($0.longest))."
    }
    return [pace] + [times].compactMap(\.self)
  }

  private func chart(width: Int) -> [Line] {
    // A tracker that has gone quiet is charted up to its last work.
    let lastBusy = report.weeks.lastIndex { !$0.isEmpty } ?? 0
    let weeks = report.weeks.prefix(lastBusy + 3).suffix(Self.chartedWeeks)
    guard let most = weeks.map({ $0.done + $0.abandoned }).max() else { return [] }
    let room = max(1, min(width - 34, 50, most * 4))
    let length = { (count: Int) in count == 0 ? 0 : max(1, count * room / max(1, most)) }
    let heading =
      Line("Completed each week", .bold) + Line(weeks.startIndex > 0 ? "  the latest \(weeks.count)" : "", .dim)
    let bars = weeks.map { week in
      Line("  \(week.monday) ", .dim) + .repeating("▇", length(week.done), Style(.green))
        + .repeating("░", length(week.abandoned), .dim)
        + Line((week.isEmpty ? "" : " ") + "\(week.done)", week.done == 0 ? .dim : .plain)
        + Line(week.abandoned == 0 ? "" : ", \(week.abandoned) abandoned", .dim)
    }
    return ([heading] + bars).map { $0.truncated(to: width) }
  }

  private func facts(of task: TransitTask) -> String {
    let took = task.status == .done ? task.secondsToCompletion.map { "took \(Self.span($0))" } : nil
    return [task.type?.rawValue, task.completionDate?.wallClock(in: zone).day.description, took].compactMap(\.self)
      .joined(separator: ", ")
  }

  private static func counts(_ done: [TransitTask], _ abandoned: [TransitTask]) -> String {
    "\(done.count) completed" + (abandoned.isEmpty ? "" : " and \(abandoned.count) abandoned")
  }

  /// `40m`, `5h`, `3d 4h` or `12d`.
  private static func span(_ seconds: Int) -> String {
    let (days, hours) = (seconds / 86_400, seconds / 3600 % 24)
    if days == 0 { return hours == 0 ? "\(seconds / 60)m" : "\(hours)h" }
    return "\(days)d" + (days < 10 && hours > 0 ? " \(hours)h" : "")
  }
}

extension Report.Week {
  fileprivate var isEmpty: Bool { done + abandoned == 0 }
}
