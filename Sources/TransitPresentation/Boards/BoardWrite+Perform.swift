import Terminal
import TransitKit
import TransitOperations
import UnicodeText

/// What came of a write that succeeded.
package struct Outcome: Sendable {
  package var lines: [Line]
  /// Something that the user should read, although the write was made.
  package var warning: String?
  /// The task to select.
  package var subject: UniqueID?

  package init(lines: [Line], warning: String? = nil, subject: UniqueID? = nil) {
    self.lines = lines
    self.warning = warning
    self.subject = subject
  }

  /// A line for each change or, if they are many, one for all.
  fileprivate init(_ changes: [TaskChange], verb: String = "changed") {
    let labels = changes.filter(\.isChange).map(\.after.label)
    self.init(lines: labels.count > 3 ? [Line("\(labels.listedInBrief()) \(verb)")] : changes.prefix(4).map(\.line))
  }

  fileprivate init(_ tasks: [TransitTask], were verb: String) {
    let summary = Line("\(tasks.map(\.label).listedInBrief()) \(verb)")
    self.init(lines: tasks.count > 3 ? [summary] : tasks.map { $0.confirmation(Line(verb)) })
  }
}

extension BoardWrite {
  /// Makes the change, and returns what to tell the user.
  package func perform(on tracker: Tracker) throws -> Outcome {
    switch self {
    case .add(let draft):
      let added = try tracker.add(draft)
      return Outcome(lines: [added.line], warning: added.warning, subject: added.task.id)
    case .edit(let ids, let edit):
      return Outcome(try tracker.edit(all: ids.references, edit))
    case .move(let ids, let status):
      return Outcome(try tracker.move(ids.references, to: status), verb: "moved to \(status.rawValue)")
    case .comment(let ids, let text):
      try tracker.comment(onAll: ids.references, text: text)
      return Outcome(lines: ["Comment added"])
    case .checklist(let id, let edit):
      try tracker.editChecklist(of: id.description, edit)
      return Outcome(lines: [])
    case .approve(let ids):
      return Outcome(try tracker.approve(ids.references), verb: "approved")
    case .reject(let ids, let comment):
      return Outcome(try tracker.reject(all: ids.references, comment: comment).map(\.after), were: "sent back")
    case .claim(let ids):
      let claimed = try tracker.claim(all: ids.references)
      if let reason = claimed.compactMap(\.whyUnconfirmed).first {
        tracker.context.warn("The claim holds only within this clone. \(reason)")
      }
      return Outcome(claimed.map(\.change.after), were: "claimed")
    case .release(let ids):
      return Outcome(try tracker.release(all: ids.references).map(\.after), were: "released")
    case .take(let id, let branch):
      return Outcome(lines: [try tracker.take(id.description, from: branch).line])
    case .afterTaking(let ids, let write):
      let taken = try ids.references.map { try tracker.take($0).line }
      var outcome = try write.perform(on: tracker)
      outcome.lines = taken + outcome.lines
      return outcome
    case .addProject(let values):
      return Outcome(lines: [try tracker.addProject(values).confirmation("added")])
    case .editProject(let id, let edit):
      return Outcome(lines: [try tracker.editProject(id.description, edit).confirmation("changed")])
    case .addMilestone(let values):
      return Outcome(lines: [Line("Milestone \(try tracker.addMilestone(values).milestone.name) added")])
    case .editMilestone(let name, let edit):
      return Outcome(lines: [Line("Milestone \(try tracker.editMilestone(name, edit).milestone.name) changed")])
    case .setSync(let isOn):
      var tracker = tracker
      try tracker.set(.sync, to: String(isOn))
      return isOn ? try Self.sync(tracker, isUnasked: false) : Outcome(lines: ["Sync is off"])
    case .setCompact(let isOn):
      var tracker = tracker
      try tracker.set(.compact, to: String(isOn))
      return Outcome(lines: [])
    case .undo:
      let undone = try tracker.undoer.undo()
      return Outcome(lines: undone.lines, subject: undone.files.first?.task?.after.id)
    case .sync, .backgroundSync:
      return try Self.sync(tracker, isUnasked: self == .backgroundSync)
    }
  }

  private static func sync(_ tracker: Tracker, isUnasked: Bool) throws -> Outcome {
    var options = SyncOptions()
    options.isUnasked = isUnasked
    let report = try tracker.synchronizer.sync(options)
    if let failure = report.failure { throw failure }
    var outcome = Outcome(lines: report.lines)
    if !report.overwritten.isEmpty { outcome.warning = "Nothing is lost: see `transit conflicts`." }
    return outcome
  }
}

extension [UniqueID] {
  fileprivate var references: [String] { map(\.description) }
}
