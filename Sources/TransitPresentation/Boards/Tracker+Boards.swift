import TransitKit

/// What both boards read, besides the tasks.
extension Tracker {
  /// The history of the version in this checkout, even if `task` is another. Empty if the task is only elsewhere.
  package func historyHere(of task: TransitTask) throws -> [HistoryEntry] {
    guard task.presence != .onlyElsewhere else { return [] }
    let versionHere = task.presence == .here ? task : try reader.task(task.id.description)
    return try history.steps(of: versionHere)
  }

  /// The project that a form for a new task starts with: the one that this repository is linked to, else the default.
  package func usualProject() throws -> Project? {
    try projects().first { $0.stem == settings.value(of: .project) } ?? reader.defaultProject()
  }
}
