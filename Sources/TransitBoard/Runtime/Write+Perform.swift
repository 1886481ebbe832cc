import Terminal
import TransitKit
import TransitPresentation

extension Write {
  /// Makes the change, and returns what to tell the user.
  func perform(on tracker: Tracker) throws -> Outcome {
    switch self {
    case .add(let draft):
      let added = try tracker.add(draft)
      return Outcome(lines: [added.line], warning: added.warning, subject: added.task.id)
    case .edit(let id, let edit):
      return Outcome(lines: [try tracker.edit(id.description, edit).line])
    case .move(let id, let status):
      return Outcome(lines: try tracker.move([id.description], to: status).map(\.line))
    case .comment(let id, let text):
      try tracker.comment(on: id.description, text: text)
      return Outcome(lines: ["Comment added"])
    case .checklist(let id, let edit):
      try tracker.editChecklist(of: id.description, edit)
      return Outcome(lines: [])
    case .take(let id):
      return Outcome(lines: [try tracker.take(id.description).line])
    case .afterTaking(let id, let write):
      let taken = try tracker.take(id.description)
      var outcome = try write.perform(on: tracker)
      outcome.lines.insert(taken.line, at: 0)
      return outcome
    case .addProject(let values):
      return Outcome(lines: [try tracker.addProject(values).confirmation("added")])
    case .editProject(let id, let edit):
      return Outcome(lines: [try tracker.editProject(id.description, edit).confirmation("changed")])
    case .setSync(let isOn):
      var tracker = tracker
      try tracker.set(.sync, to: String(isOn))
      return isOn ? try Self.sync(tracker, isUnasked: false) : Outcome(lines: ["Sync is off"])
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
