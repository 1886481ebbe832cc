import Terminal
import TransitKit

extension Line {
  /// A commit's hash, abbreviated and coloured as git shows it.
  package static func commit(_ hash: String) -> Line { Line(String(hash.prefix(7)), Style(.yellow)) }
}

extension HistoryEntry {
  /// What happened in this step, with the values: `idea → spec, type bug → chore`.
  package var line: Line {
    if isDeletion { return Line("file deleted", Style(.red)) }
    guard let before else { return "added as " + after.statusLine }
    return after.lineOfChanges(from: before)
  }
}

extension TransitTask {
  /// What differs from an earlier version, with the values.
  package func lineOfChanges(from before: TransitTask) -> Line {
    let fieldChanges = changes(from: before).map(Self.line(of:))
    return Line(joining: [statusChange(from: before)] + fieldChanges, separator: ", ")
  }

  private static func line(of change: FieldChange) -> Line {
    guard change.subject != .description else { return "description changed" }
    guard change.subject != .approval else { return Line("approved", Style(.green)) }
    let name = Line("\(change.key ?? change.subject.key) ")
    return name + shortened(change.old) + " → " + shortened(change.new)
  }

  private static func shortened(_ value: String?) -> Line {
    guard let value else { return Line("none", .dim) }
    return Line(value).truncated(to: 60)
  }
}
