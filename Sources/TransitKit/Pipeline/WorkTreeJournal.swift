import Git
import TransitStore

/// One work tree's part of the journal that all work trees of a repository share.
struct WorkTreeJournal: Sendable {
  private let store: Store
  /// The name of this work tree in the journal.
  let workTree: String

  init(store: Store, repository: Repository) {
    self.store = store
    workTree = repository.gitDirectory.relative(to: repository.commonDirectory)?.string ?? ""
  }

  /// - Parameter onlyLatest: Reads just the last few dozen writes.
  func entriesLatestFirst(onlyLatest: Bool = false) throws -> [JournalEntry] {
    try Journal(in: store, onlyLatest: onlyLatest).entries.reversed().filter { $0.workTree == workTree }
  }

  /// The latest change by the user that has not been taken back.
  func lastUndoable() throws -> JournalEntry? { try Journal(in: store).lastUndoable(in: workTree) }

  /// The versions that Transit wrote of each of these tasks and projects, latest first.
  func versions(of subjects: Set<UniqueID>, onlyLatest: Bool = false) throws -> [UniqueID: [ArraySlice<UInt8>]] {
    var versions: [UniqueID: [ArraySlice<UInt8>]] = [:]
    // Storing an id or a number makes no new version.
    for entry in try entriesLatestFirst(onlyLatest: onlyLatest) where entry.origin != .numbering {
      for change in entry.changes {
        guard let subject = change.subject, subjects.contains(subject), let after = change.after else { continue }
        versions[subject, default: []].append(after)
      }
    }
    return versions
  }

  /// What Transit last wrote at each path, unless it has deleted the file since.
  ///
  /// - Parameter countingNumbering: A write that only stores an id or a number may hold a hand edit that is not yet stamped.
  func lastVersionsByPath(countingNumbering: Bool = true) throws -> [String: ArraySlice<UInt8>] {
    var versions: [String: ArraySlice<UInt8>] = [:]
    let entries = try entriesLatestFirst().filter { countingNumbering || $0.origin != .numbering }
    for change in entries.reversed().flatMap(\.changes) { versions[change.path] = change.after }
    return versions
  }
}
