import TransitKit
import TransitOperations

/// What `log` and `undo` print under `--json`.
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
      "changes": .array(Self.changes(in: step)),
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

  private static func event(of step: HistoryEntry) -> JSON {
    if step.isDeletion { return "deleted" }
    return step.before == nil ? "added" : "changed"
  }

  private static func changes(in step: HistoryEntry) -> [JSON] {
    var changes: [JSON] = []
    if step.before?.status != step.after.status {
      changes.append(change(of: "status", from: step.before?.status?.rawValue, to: step.after.status?.rawValue))
    }
    guard let before = step.before else { return changes }
    for field in step.after.changes(from: before) {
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
