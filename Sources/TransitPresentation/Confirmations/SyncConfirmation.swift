import Terminal
import TransitKit
import UnicodeText

extension SyncReport {
  /// A line for each task that was changed, then the summary.
  package var lines: [Line] {
    var lines = numbered.numberedLines
    lines += renumbered.map { $0.after.confirmation(Line("renumbered (was \($0.before.label))")) }
    lines += closed.map(\.line) + closed.flatMap(\.consequenceLines)
    lines += overwritten.map { Line($0.notice) }
    lines.append(Line(summary))
    return lines
  }

  private var summary: String {
    if let whySkipped { return whySkipped }
    let numberedCount = numbered.count + renumbered.count
    let numbers = "\(numberedCount) numbered"
    guard let upstream else { return numberedCount == 0 ? commitSummary : "\(commitSummary), \(numbers)" }
    let state = failure == nil ? "In sync with \(destination ?? upstream)" : "So far"
    return "\(state): \(received) received, \(sent) sent, \(numbers), \(overwritten.count) overwritten"
  }

  private var commitSummary: String {
    if committed > 0 { return "Committed \(committed.counting("file"))" }
    return failure == nil ? "Nothing to commit" : "Nothing was committed"
  }
}
