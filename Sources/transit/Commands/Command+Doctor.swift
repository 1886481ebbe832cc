import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let doctor = Command(
    name: "doctor", group: .setup, summary: "Check the files and this clone's set-up", options: [fix, forget],
    examples: ["doctor", "doctor --fix"],
    details:
      "Ends with status 1 if any problem remains. A notice, such as of an unknown priority, does not count. --fix mends only what has one right answer: the set-up, conflicts, "
      + "shared numbers, ids that are not UUIDs, repeated lines, and files that were never committed and are gone."
  ) { invocation, session in
    var tracker = try Tracker.locate(in: session.context)
    session.console.progress.start("Checking")
    var mended: [String] = []
    if invocation.has(forget) { mended += try tracker.repair.forgetLostFiles() }
    if invocation.has(fix) {
      mended += try tracker.repair.run()
      // The repair may have changed git's settings.
      tracker = try Tracker.locate(in: session.context)
    }
    let findings = try tracker.doctor.examine()
    let notices = try tracker.doctor.notices()
    let json: JSON = [
      "problems": .array(findings.map(JSON.init)), "notices": .array(notices.map(JSON.init)), "fixed": JSON(mended),
    ]
    try session.longResult(json, from: tracker) { diagnosis(mended: mended, notices: notices, findings: findings) }
    if !findings.isEmpty { throw Exit(status: 1) }
  }

  private static let forget = Option("forget", help: "Stop offering back files that are gone")
  private static let fix = Option("fix", help: "Mend what has one right answer")

  /// What was mended, each notice and each problem that remains with its fix, and how many those are.
  private static func diagnosis(mended: [String], notices: [Finding], findings: [Finding]) -> [Line] {
    let tick = Line("✓ ", Style(.green))
    var lines = mended.map { tick + Line($0) }
    lines += notices.flatMap { describe($0, after: Line("• ", Style(.yellow))) }
    lines += findings.flatMap { describe($0, after: Line("✗ ", Style(.red))) }
    var summary = findings.isEmpty ? tick + "No problems" : Line(findings.count.counting("problem"), .bold)
    if !notices.isEmpty { summary = summary + ", \(notices.count.counting("notice"))" }
    return lines + [summary]
  }

  private static func describe(_ finding: Finding, after mark: Line) -> [Line] {
    [mark + Line(place(of: finding), .bold) + Line(finding.cause), Line("  " + finding.fix, .dim)]
  }

  /// `path:line: `, or as much of it as is known.
  private static func place(of finding: Finding) -> String {
    guard let path = finding.path else { return "" }
    guard let line = finding.line else { return "\(path): " }
    return "\(path):\(line): "
  }
}
