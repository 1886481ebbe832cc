import Terminal
import TransitKit
import TransitOperations
import UnicodeText

/// What an agent needs to start, in Markdown. Its lists are cut so that it stays under 3,000 characters.
struct PrimePage {
  let report: StatusReport
  let context: Context

  private static let mostListed = 4
  private static let longestName = 60

  var lines: [Line] { text.lines.map { Line(String($0)) } }

  var text: String {
    let parts = [
      "# Transit", "This repository's tasks are Markdown files in .transit/. " + identity, "## The loop",
      AgentGuide.loop, AgentGuide.statuses, "## Your claims", claims, "## Ready", ready,
    ]
    return parts.joined(separator: "\n\n")
  }

  private var identity: String {
    guard let name = context.namedActor else {
      return "Give every command `--as YOUR-NAME`, or set TRANSIT_ACTOR, so that your claims and comments are your own."
    }
    return "You are \(Self.cut(name)). Keep that name in every command, with `--as` or TRANSIT_ACTOR."
  }

  private var claims: String {
    let own = report.mine.filter { $0.claim?.isMine == true }.sorted {
      $0.claim?.until != nil && $1.claim?.until == nil
    }
    guard !own.isEmpty else { return "None." }
    return list(own, total: own.count) { task in
      guard let claim = task.claim, let until = claim.until else { return "handed over" }
      return (claim.stands ? "until " : "expired ") + until.dateAndTime(in: context.zone)
    }
  }

  private var ready: String {
    guard report.next.readyCount > 0 else { return NextPage.whyNone(in: report.next, isFiltered: false) }
    return list(report.next.tasks, total: report.next.readyCount) { task in
      guard let work = task.earlierWork else { return task.isApproved ? "approved" : task[.priority]?.rawValue }
      return "begun by " + Self.cut(work.whoAndWhere)
    }
  }

  private func list(_ tasks: [TransitTask], total: Int, remark: (TransitTask) -> String?) -> String {
    var lines = tasks.prefix(Self.mostListed).map { task in
      let facts = [task.statusName, remark(task)].compactMap(\.self).joined(separator: ", ")
      return "- \(task.label) \(Self.cut(task.name)) (\(facts))"
    }
    if total > lines.count { lines.append("- and \(total - lines.count) more") }
    return lines.joined(separator: "\n")
  }

  /// Counts Unicode scalars, since one character can have any number of those.
  private static func cut(_ text: String) -> String {
    let scalars = text.printable.unicodeScalars
    return scalars.count <= longestName
      ? String(scalars) : String(String.UnicodeScalarView(scalars.prefix(longestName))) + "…"
  }
}
