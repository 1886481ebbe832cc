import Terminal
import TransitKit
import UnicodeText

/// How claims and other branches look. Each line is empty for a task that has nothing to show.
extension TransitTask {
  /// The branch that has the version which is shown.
  package var versionLine: Line { shownVersion.map { .branch($0.place.name) } ?? Line() }

  /// The same, or else the branch that the claim names.
  package var branchLine: Line {
    guard shownVersion == nil else { return versionLine }
    return (claim?.branch ?? branchAwaitingMerge).map(Line.branch) ?? Line()
  }

  /// Who has the task: `⚑ ann`, with a word if that is no longer so.
  package var holderLine: Line {
    guard let claim else { return earlierWork == nil ? Line() : Line("↩ sent back", Style(.yellow)) }
    switch claim.state {
    case .held: return Line("⚑ " + claim.actor, Style(.yellow)) + claim.doubtLine
    case .expired: return Line("⚐ \(claim.actor), expired", Style(.red))
    case .handedOver: return Line("⚑ " + claim.actor, .dim) + claim.doubtLine
    }
  }

  package var mergeLine: Line { awaitsMerge ? Line("▶ waits for merge", Style(.green, bold: true)) : Line() }

  /// The claim in full, for the task's page.
  package func claimLine(_ dates: RelativeDates) -> Line {
    guard let claim else { return earlierWork?.line ?? Line() }
    let who = Line(joining: [Line(claim.actor, .bold), claim.branch.map { "on " + Line.branch($0) } ?? Line()])
    let until = claim.until.map(dates.exact) ?? ""
    let state: Line =
      switch claim.state {
      case .held: Line("until \(until)")
      case .expired: Line("expired \(claim.until.map(dates.text) ?? "")", Style(.red))
      case .handedOver: Line("handed over \(dates.text(claim.lease.updated))")
      }
    return who + ", " + state + claim.doubtLine
  }

  /// A line for each later version.
  package func elsewhereLines(_ dates: RelativeDates, width: Int?) -> [Line] {
    (elsewhere ?? []).flatMap { $0.lines(dates, width: width) }
  }
}

extension OtherVersion {
  package func lines(_ dates: RelativeDates, width: Int?) -> [Line] {
    let otherFields = fields.filter { $0 != FieldKey.status.rawValue }
    var remarks = otherFields.isEmpty ? [] : ["changes \(otherFields.listed())"]
    remarks.append([author, dates.text(date)].compactMap(\.self).joined(separator: ", "))
    if let folder = workTree { remarks.append((isCommitted ? "in " : "not committed, in ") + folder) }
    let facts = (status?.line ?? "?") + Line("  " + remarks.joined(separator: "; "), .dim)
    return facts.hanging(after: .branch(place.name) + "  ", width: width)
  }
}

extension Claim {
  fileprivate var doubtLine: Line { isConfirmed ? Line() : Line(" (unconfirmed)", Style(.red)) }
}

extension EarlierWork {
  /// `ann on T-42-fix-login had it until the claim expired`.
  package var line: Line {
    let ending = ending == .expired ? "until the claim expired" : "until it was sent back"
    return Line(joining: [Line(actor), branch.map { "on " + Line.branch($0) } ?? Line(), Line("had it \(ending)")])
  }
}

extension Line {
  package static func branch(_ name: String) -> Line { Line("⎇ " + name, Style(.cyan)) }
}

extension TakenTask {
  package var line: Line {
    guard let source else { return task.confirmation(Line("has nothing later elsewhere", .dim)) }
    var parts: [Line] = []
    if copiedFile {
      let isMoved = before != nil && before?.status != task.status
      parts.append(isMoved ? task.statusChange(from: before ?? task) : task.statusLine)
    }
    if commentCount > 0 { parts.append(Line(commentCount.counting("comment"))) }
    return task.confirmation(Line("taken from \(source): ") + Line(joining: parts, separator: ", "))
  }
}

extension TaskChange {
  /// Where the change was made, if the task's latest version was not in this checkout.
  package var placeLine: Line? {
    guard let source else { return nil }
    if let folder = source.workTree, isInOtherWorkTree { return Line("Changed in the work tree \(folder)", .dim) }
    return Line("Took the version \(source.place.phrase) first", .dim)
  }
}
