import Markdown
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// A report laid out as Markdown, or for a terminal with a chart.
struct ReportPage {
  let report: Report
  let zone: Zone

  // MARK: Markdown

  var markdown: [Line] {
    var blocks = [["# \(title)"], summary]
    for section in report.sections {
      blocks.append(["## \(section.project?.name.escapedForMarkdown ?? "No project")"])
      blocks += markdownList("Completed", of: section.done)
      blocks += markdownList("Abandoned", of: section.abandoned)
    }
    if !report.weeks.isEmpty {
      blocks.append(["## Weekly throughput"])
      blocks.append(["| Week of | Completed | Abandoned |", "|---|--:|--:|"] + markdownWeekRows)
    }
    return blocks.joined(separator: [""]).map { Line($0) }
  }

  private func markdownList(_ heading: String, of tasks: [TransitTask]) -> [[String]] {
    guard !tasks.isEmpty else { return [] }
    let items = tasks.map { "- **\($0.label)** \($0.name.escapedForMarkdown) (\(facts(of: $0)))" }
    return [["### \(heading) (\(tasks.count))"], items]
  }

  /// A row for each week. Of three or more idle weeks in a row, the first is shown and one row of dots stands for the rest.
  private var markdownWeekRows: [String] {
    var rows: [String] = []
    var idleWeeks = 0
    for week in report.weeks {
      idleWeeks = week.isIdle ? idleWeeks + 1 : 0
      if idleWeeks <= 2 {
        rows.append("| \(week.monday) | \(week.done) | \(week.abandoned) |")
      } else {
        rows[rows.count - 1] = "| … | 0 | 0 |"
      }
    }
    return rows
  }

  // MARK: The terminal

  func lines(width: Int) -> [Line] {
    let head = [Line(title, .bold)] + summary.map { Line($0) }
    var blocks = [head.flatMap { $0.wrapped(to: width) }]
    blocks.append(WeeklyChart(weeks: report.weeks).lines(width: width))
    blocks += report.sections.map { lines(of: $0, width: width) }
    return Line.stacking(blocks)
  }

  private func lines(of section: Report.Section, width: Int) -> [Line] {
    let name = (section.project?.line ?? "No project").restyled { $0.isBold = true }
    let heading = name + Line("  " + Self.counts(section.done, section.abandoned), .dim)
    let rows = (section.done + section.abandoned).map { task in
      let mark = task.status == .done ? Line("  ✓", Style(.green)) : Line("  ✗", .dim)
      return [mark, task.numberLine, task.nameLine, Line(facts(of: task), .dim)]
    }
    let columns: [Table.Column] = [.init(""), .init(""), .init("", .shrinks(to: 28)), .init("", .drops(rank: 0))]
    return heading.wrapped(to: width) + Table(columns: columns, rows: rows).lines(fitting: width, withHeader: false)
  }

  // MARK: The words of both

  private var title: String {
    switch (report.since, report.until) {
    case (let since?, let until?): "Report from \(since) to \(until)"
    case (let since?, nil): "Report since \(since)"
    case (nil, let until?): "Report to \(until)"
    case (nil, nil): "Report"
    }
  }

  private var summary: [String] {
    guard !report.sections.isEmpty else { return ["Nothing was completed or abandoned."] }
    let counts = Self.counts(report.done, report.abandoned)
    var sentences = ["\(counts) in \(report.weeks.count.counting("week")): \(weeklyAverage) completed a week."]
    if let time = Report.LeadTime(of: report.done) {
      let spans = "median \(Self.span(time.median)), mean \(Self.span(time.mean)), longest \(Self.span(time.longest))"
      sentences.append("From creation to done: \(spans).")
    }
    return sentences
  }

  /// The tasks completed in a week, rounded to one decimal.
  private var weeklyAverage: String {
    let weeks = max(1, report.weeks.count)
    let tenths = (report.done.count * 10 + weeks / 2) / weeks
    return "\(tenths / 10).\(tenths % 10)"
  }

  /// `bug, 2027-01-15, took 3d 4h`.
  private func facts(of task: TransitTask) -> String {
    var facts: [String] = []
    if let type = task.type { facts.append(type.rawValue) }
    if let completion = task.completionDate { facts.append(completion.wallClock(in: zone).day.description) }
    if task.status == .done, let seconds = task.secondsToCompletion { facts.append("took \(Self.span(seconds))") }
    return facts.joined(separator: ", ")
  }

  private static func counts(_ done: [TransitTask], _ abandoned: [TransitTask]) -> String {
    abandoned.isEmpty ? "\(done.count) completed" : "\(done.count) completed and \(abandoned.count) abandoned"
  }

  /// `40m`, `5h`, `3d 4h` or `12d`.
  private static func span(_ seconds: Int) -> String {
    let days = seconds / 86_400
    let hours = seconds / 3600 % 24
    if days == 0 { return hours == 0 ? "\(seconds / 60)m" : "\(hours)h" }
    return days < 10 && hours > 0 ? "\(days)d \(hours)h" : "\(days)d"
  }
}
