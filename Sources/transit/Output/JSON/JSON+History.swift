import TransitKit
import TransitOperations

/// What `log`, `undo` and `diff` print under `--json`.
extension JSON {
  init(_ step: HistoryEntry) {
    self = [
      "date": JSON(step.date),
      "author": JSON(step.author),
      "commit": JSON(step.commit),
      "taskId": .string(step.after.id.description),
      "displayId": JSON(step.after.number),
      "name": .string(step.after.name),
      "event": Self.event(of: step),
      "changes": .array(Self.changes(from: step.before, to: step.after)),
    ]
  }

  init(_ undone: Undone) {
    let files = undone.files.map { file -> JSON in
      var task = JSON.null
      if file.effect != .deleted, let change = file.task { task = JSON(change.after) }
      return ["path": .string(file.path), "effect": .string(file.effect.rawValue), "task": task]
    }
    self = ["undone": .string(undone.summary), "files": .array(files)]
  }

  init(_ diff: BranchDiff) {
    func list(_ changes: [TaskChange]) -> JSON {
      .array(changes.map { JSON($0.after).adding(["changes": .array(Self.changes(from: $0.before, to: $0.after))]) })
    }
    self = [
      "from": .string(diff.from),
      "to": JSON(diff.to),
      "added": JSON(diff.added),
      "changed": list(diff.changed),
      "closed": list(diff.closed),
      "unblocked": JSON(diff.unblocked),
      "deleted": JSON(diff.deleted),
    ]
  }

  private static func event(of step: HistoryEntry) -> JSON {
    if step.isDeletion { return "deleted" }
    return step.before == nil ? "added" : "changed"
  }

  private static func changes(from before: TransitTask?, to after: TransitTask) -> [JSON] {
    var changes: [JSON] = []
    if before?.status != after.status {
      changes.append(change(of: "status", from: before?.status?.rawValue, to: after.status?.rawValue))
    }
    guard let before else { return changes }
    for field in after.changes(from: before) {
      var name = field.subject.key
      if let key = field.key { name += "." + key }
      changes.append(change(of: name, from: field.old, to: field.new))
    }
    return changes
  }

  private static func change(of field: String, from old: String?, to new: String?) -> JSON {
    ["field": .string(field), "from": JSON(old), "to": JSON(new)]
  }
}
