import TransitModel

extension TaskFile {
  /// The file with the task's id and number stored in it. That is not a write, so nothing is dated.
  ///
  /// An id or number that cannot be read stays where it is.
  package func identified(as task: TransitTask) throws(TransitError) -> TaskFile {
    guard values.id != nil || lacks(.id) else { return self }
    var new = values
    new.id = task.id
    if values.number != nil || lacks(.displayId) {
      // The number in a copied file is the original's.
      let isCopy = values.id != nil && values.id != task.id
      if task.number != nil || isCopy { new.number = task.number }
    }
    return try with(new)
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
    for field in Field.all where field.isRequired && lacks(field.key) {
      new.fields[field.key] = field.defaultValue ?? task.fields[field.key]?.asStated
    }
    if lacks(.creationDate) { new.creationDate = min(task.creationDate ?? time, time) }
    // Without a hand edit, the dates that the tracker has worked out from history are the better guess.
    new.lifecycle = fillingInDates(of: lifecycle(after: edit), from: edit == nil ? task.lifecycle : nil, orElse: time)

    let needsDate = edit?.isUndated == true || new != file.values || lacks(.modificationDate)
    let filled = try file.with(new)
    let stamped = filled.respellingLinks(of: task, onlyWithoutID: edit == nil)
    return needsDate || stamped.values != filled.values ? try stamped.touched(at: time) : stamped
  }

  /// The status with the dates that a change to it brings. Dates that were typed along with it stand.
  private func lifecycle(after edit: Baseline.HandEdit?) -> Lifecycle {
    var typed = values.lifecycle
    typed.status = status
    guard let edit, let status, let originDocument = edit.origin else { return typed }
    let origin = TaskFile(originDocument, path: path, zone: zone)
    guard origin.status != status else { return typed }

    let before = origin.values.lifecycle
    let moved = Lifecycle(status: origin.status, lastChange: nil, completion: nil).moved(to: status, at: edit.time)
    let isOutdated = edit.isUndated && (typed.lastChange ?? .distantPast) < (before.lastChange ?? .distantPast)
    if typed.lastChange == before.lastChange || isOutdated, !isUnreadable(.lastStatusChangeDate) {
      typed.lastChange = moved.lastChange
    }
    if typed.completion == before.completion, !isUnreadable(.completionDate) {
      typed.completion = moved.completion
    }
    return typed
  }

  /// Gives a lifecycle the dates that its status calls for, and takes away the one that it does not.
  private func fillingInDates(of lifecycle: Lifecycle, from known: Lifecycle?, orElse time: Timestamp) -> Lifecycle {
    var filled = lifecycle
    if lacks(.lastStatusChangeDate), filled.lastChange == nil {
      filled.lastChange = filled.completion ?? known?.lastChange ?? time
    }
    if lacks(.completionDate), status?.isTerminal == true, filled.completion == nil {
      filled.completion = known?.completion ?? time
    }
    if status?.isTerminal == false { filled.completion = nil }
    return filled
  }

  private func isUnreadable(_ dateKey: FieldKey) -> Bool { values[date: dateKey] == nil && !lacks(dateKey) }
}
