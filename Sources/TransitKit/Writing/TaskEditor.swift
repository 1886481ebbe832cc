import UnicodeText

/// Changes the name, description, status and fields of tasks.
struct TaskEditor {
  let pipeline: WritePipeline
  let rescue: TypingRescue

  /// Makes one edit to each task, as one change. All are checked before any is changed.
  func edit(_ references: [String], _ edit: TaskEdit) throws -> [TaskChange] {
    try edit.validate()
    return try pipeline.changeTasks { transaction in
      let entries = try transaction.snapshot.findAll(references)
      var resolver = try EditResolver(for: transaction.snapshot, loader: pipeline.loader, fields: edit.fields.keys)
      var edits: [TaskEdit] = []
      for entry in entries {
        var resolved = try resolver.resolved(edit, for: entry.task)
        resolved.description = try rescue.description(of: edit, mergedWith: entry)
        edits.append(resolved)
      }
      let changes = try transaction.apply(edits, to: entries)
      try resolver.finish(in: &transaction)
      transaction.summary = "Edit \(entries.map(\.task.label).listedInBrief())"
      return changes
    }
  }
}
