import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let doctor = Command(
    name: "doctor", group: .setup, summary: "Check the files and this clone's set-up", options: [fix, forget],
    examples: ["doctor", "doctor --fix"],
    details:
      "Ends with status 1 if any problem remains. --fix mends only what has one right answer: the set-up, conflicts, "
      + "shared numbers, ids that are not UUIDs, repeated lines, and files that were never committed and are gone."
  ) { invocation, session in
    var tracker = try Tracker.locate(in: session.context)
    session.console.progress.start("Checking")
    let mended =
      try (invocation.has(forget) ? tracker.forgetLostFiles() : []) + (invocation.has(fix) ? tracker.repair() : [])
    let findings = try tracker.examine()
    try session.longResult(
      ["problems": .array(findings.map(JSON.init)), "fixed": .array(mended.map(JSON.string))], from: tracker
    ) {
      let problems = findings.flatMap { finding in
        let place = finding.path.map { Line($0 + (finding.line.map { ":\($0)" } ?? "") + ": ", .bold) } ?? Line()
        return [Line("✗ ", Style(.red)) + place + Line(finding.cause), Line("  " + finding.fix, .dim)]
      }
      let summary =
        findings.isEmpty ? Line("✓ ", Style(.green)) + "No problems" : Line(findings.count.counting("problem"), .bold)
      return mended.map { Line("✓ ", Style(.green)) + Line($0) } + problems + [summary]
    }
    if !findings.isEmpty { throw Exit(status: 1) }
  }

  private static let forget = Option("forget", help: "Stop offering back files that are gone")
  private static let fix = Option("fix", help: "Mend what has one right answer")
}
