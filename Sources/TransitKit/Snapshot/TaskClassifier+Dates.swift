import TransitStore

extension TaskClassifier {
  /// A date that a file leaves out is that of its commits, or its modification time while it is uncommitted.
  mutating func fillInDates(history: FileHistory) throws {
    let indices = examined.indices.filter { examined[$0].task.lacksADate }
    guard !indices.isEmpty else { return }
    let spans = try history.spans(of: indices.map { examined[$0].task.path })
    let uncommitted = spans.isEmpty ? [] : try history.uncommittedPaths()
    for index in indices {
      let file = examined[index].file
      let modified = examined[index].raw.modified
      let lastCommitted = uncommitted.contains(file.path) ? nil : spans[file.path]?.lastDate
      let edited = lastCommitted ?? modified

      var task = examined[index].task
      if file.lacks(.creationDate) { task.creationDate = spans[file.path]?.firstDate ?? modified }
      if file.lacks(.completionDate), !task.isOpen { task.completionDate = edited }
      if file.lacks(.lastStatusChangeDate) { task.lastStatusChangeDate = task.completionDate ?? edited }
      if file.lacks(.modificationDate) { task.modificationDate = edited }
      examined[index].task = task
    }
  }
}

extension TransitTask {
  fileprivate var lacksADate: Bool {
    creationDate == nil || lastStatusChangeDate == nil || (!isOpen && completionDate == nil)
  }
}
