import UnicodeText

/// A lease as the message of a commit: a subject for people, and then one `Key: value` on each line.
///
/// Other clones read this, so a key may be added, but none may go or change its meaning.
extension Lease {
  private enum Key: String {
    case task = "Task"
    case state = "State"
    case actor = "Actor"
    case workTree = "Work-Tree"
    case branch = "Branch"
    case since = "Since"
    case updated = "Updated"
    case until = "Until"
    case seconds = "Seconds"
    case status = "Status"
    case statusDate = "Status-Date"
    case earlierStatus = "Earlier-Status"
    case earlierStatusDate = "Earlier-Status-Date"
    case earlierApproval = "Earlier-Approval"
  }

  package var message: String {
    let values: KeyValuePairs<Key, String?> = [
      .task: label, .state: phase.rawValue, .actor: holder.actor, .workTree: holder.workTree, .branch: branch,
      .since: since.description, .updated: updated.description, .until: until.description, .seconds: String(seconds),
      .status: standing.status?.rawValue, .statusDate: standing.date.description,
      .earlierStatus: before.status?.rawValue, .earlierStatusDate: before.date.description,
      .earlierApproval: wasApproved ? "true" : nil,
    ]
    let lines = values.compactMap { key, value in value.map { "\(key.rawValue): \($0)\n" } }
    return "Claim on \(label) by \(holder.actor)\n\n" + lines.joined()
  }

  /// Nil if the message is no lease.
  package init?(message: String) {
    var values: [Key: String] = [:]
    for line in message.lines.dropFirst() {
      let parts = line.split(separator: ":", maxSplits: 1)
      if parts.count == 2, let key = Key(rawValue: String(parts[0])) { values[key] = parts[1].trimmed }
    }
    func time(_ key: Key) -> Timestamp? {
      values[key].flatMap { try? WrittenDate(typed: $0).moment(in: .utc) }
    }
    func standing(_ status: Key, _ date: Key) -> Standing {
      Standing(status: values[status].flatMap(Status.init(rawValue:)), date: time(date) ?? Timestamp(seconds: 0))
    }
    guard let actor = values[.actor], let workTree = values[.workTree] else { return nil }
    guard let since = time(.since), let until = time(.until) else { return nil }
    guard let seconds = values[.seconds].flatMap({ Int($0) }), ClaimLength.range.contains(seconds) else { return nil }
    // A state from a later release keeps others off the task for as long as the claim lasts.
    let phase = values[.state].flatMap(Phase.init) ?? .held
    self.init(
      label: values[.task] ?? "the task", phase: phase, holder: Holder(actor: actor, workTree: workTree),
      branch: values[.branch], since: since, updated: time(.updated) ?? since, until: until, seconds: seconds,
      standing: standing(.status, .statusDate), before: standing(.earlierStatus, .earlierStatusDate),
      wasApproved: values[.earlierApproval] == "true")
  }
}
