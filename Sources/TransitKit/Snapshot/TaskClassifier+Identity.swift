import Git
import Platform
import TransitStore

/// Settling which task each examined file is.
extension TaskClassifier {
  /// A file whose `id` was deleted or mistyped is still the task that was at its path, with its number and comments.
  mutating func recoverLostIDs(from revision: String, of repository: Repository, journal: WorkTreeJournal) throws {
    let indices = examined.indices.filter { examined[$0].storedID == nil }
    guard !indices.isEmpty else { return }
    let idsInUse = Set(examined.compactMap(\.storedID))
    let committed = try repository.files(indices.map { examined[$0].task.path }, at: revision)
    let written = try journal.lastVersionsByPath()
    for (index, committedBytes) in zip(indices, committed) {
      let path = examined[index].task.path
      guard let id = Self.earlierID(at: path, committed: committedBytes, written: written[path]) else { continue }
      if !idsInUse.contains(id), !hasOutline(with: id) { examined[index].task.id = id }
    }
  }

  /// Of files that share an id, one is the original and each other a new task. Imports of one record are one task.
  mutating func separateCopies(history: FileHistory) throws {
    examine(examined.compactMap { plainIndex(of: $0.task.id) })
    let groups = Dictionary(grouping: examined.indices) { examined[$0].task.id }.values.filter { $0.count > 1 }
    guard !groups.isEmpty else { return }
    let spans = try history.spans(of: groups.joined().map { examined[$0].task.path })

    var superseded: Set<Int> = []
    for group in groups {
      if areImportsOfOneRecord(group) {
        superseded.formUnion(byModification(group).dropLast())
        continue
      }
      for index in originalFirst(group, spans: spans).dropFirst() {
        let task = examined[index].task
        examined[index].task.id = task.id.copy(at: task.path)
      }
    }
    examined = examined.indices.filter { !superseded.contains($0) }.map { examined[$0] }
  }

  private static func earlierID(at path: String, committed: [UInt8]?, written: ArraySlice<UInt8>?) -> UniqueID? {
    if let committed { return TaskFile(bytes: committed, path: path).values.id }
    guard let written else { return nil }
    let values = TaskFile(bytes: written, path: path).values
    // A name such as todo.md can be used again for another task, as on another branch.
    guard let id = values.id, Layout.isGivenName(FilePath(path).name, number: values.number, id: id) else { return nil }
    return id
  }

  private func areImportsOfOneRecord(_ group: [Int]) -> Bool {
    let records = Set(group.map { examined[$0].task.metadata[MetadataKey.importID] })
    return records.count == 1 && records != [nil]
  }

  /// The latest last.
  private func byModification(_ group: [Int]) -> [Int] {
    func rank(_ index: Int) -> (Timestamp, FilePath) {
      (examined[index].task.modificationDate ?? .distantPast, FilePath(examined[index].task.path))
    }
    return group.sorted { rank($0) < rank($1) }
  }

  /// The original is the file that was committed first, else the one whose name is most like what Transit gives.
  private func originalFirst(_ group: [Int], spans: [String: FileHistory.Span]) -> [Int] {
    func rank(_ index: Int) -> (Int, Int, FilePath) {
      let task = examined[index].task
      return (spans[task.path]?.firstPlace ?? .max, Layout.likenessToGivenName(of: task), FilePath(task.path))
    }
    return group.sorted { rank($0) < rank($1) }
  }
}
