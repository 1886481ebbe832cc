import TransitModel

extension TaskFile {
  /// The file with the task's id and number stored in it. That is not a write, so nothing is dated.
  ///
  /// An id or number that cannot be read stays where it is.
  package func identified(as task: TransitTask) throws(TransitError) -> TaskFile {
    guard values.id != nil || lacks(.id) else { return self }
    let isCopy = values.id != nil && values.id != task.id
    return try changing { new in
      new.id = task.id
      if new.number != nil || lacks(.displayId) { new.number = task.number ?? (isCopy ? nil : new.number) }
    }
  }

  /// The file with missing keys filled in and, if it was edited by hand, that edit dated and given its side effects.
  ///
  /// Stamping twice changes nothing, and neither does stamping a file as Transit wrote it.
  ///
  /// - Parameters:
  ///   - task: The task as the tracker reads it, which has what the file leaves to defaults.
  ///   - modified: The file's modification time.
  package func stamped(as task: TransitTask, against baseline: Baseline, modified: Timestamp) throws(TransitError)
    -> TaskFile
  {
    let edit = baseline.handEdit(in: document, modified: modified)
    let time = edit?.time ?? task.modificationDate ?? modified
    let file = try identified(as: task)
    var new = file.values
    if lacks(.name) { new.name = name }
    if lacks(.type) { new.type = type }
    if lacks(.project) { new.project = task.project?.stem }
    if lacks(.creationDate) { new.creationDate = min(task.creationDate ?? time, time) }
    new.lifecycle = lifecycle(after: edit)
    if lacks(.lastStatusChangeDate), new.lifecycle.lastChange == nil {
      new.lifecycle.lastChange = new.lifecycle.completion ?? (edit == nil ? task.lastStatusChangeDate : nil) ?? time
    }
    if lacks(.completionDate), status?.isTerminal == true, new.lifecycle.completion == nil {
      new.lifecycle.completion = (edit == nil ? task.completionDate : nil) ?? time
    }
    if status?.isTerminal == false { new.lifecycle.completion = nil }

    let needsDate = edit?.isUndated == true || new != file.values || lacks(.modificationDate)
    let stamped = try file.with(new)
    return needsDate ? try stamped.touched(at: time) : stamped
  }

  /// The status with the dates that a change to it brings. Dates that were typed along with it stand.
  private func lifecycle(after edit: Baseline.HandEdit?) -> Lifecycle {
    var typed = values.lifecycle
    typed.status = status
    guard let edit, let status, let origin = edit.origin.map({ TaskFile($0, path: path, zone: zone) }),
      origin.status != status
    else { return typed }
    let before = origin.values.lifecycle
    let moved = Lifecycle(status: origin.status, lastChange: nil, completion: nil).moved(to: status, at: edit.time)
    let isOutdated = edit.isUndated && typed.lastChange ?? .distantPast < before.lastChange ?? .distantPast
    if typed.lastChange == before.lastChange || isOutdated, typed.lastChange != nil || lacks(.lastStatusChangeDate) {
      typed.lastChange = moved.lastChange
    }
    if typed.completion == before.completion, typed.completion != nil || lacks(.completionDate) {
      typed.completion = moved.completion
    }
    return typed
  }
}
