import Git
import Platform
import TransitStore
import UnicodeText

extension Tracker {
  /// Commits what a transaction wrote if `transit.autoCommit` is on, and passes its value on.
  func autoCommitting<Value>(_ result: (value: Value, change: Change)) throws -> Value {
    try autoCommit(result.change)
    return result.value
  }

  /// Commits a change's own paths if `transit.autoCommit` is on. The change stands whether or not that works.
  ///
  /// - Parameter numbered: Other files to include if a number is all that is new in them.
  func autoCommit(_ change: Change, alsoIfOnlyNumbered numbered: [String] = []) throws {
    guard !change.paths.isEmpty || !numbered.isEmpty else { return }
    do {
      guard try isOn(.autoCommit) else { return }
      if let operation = try repository.operationInProgress() {
        return warn("The change is not committed, because a \(operation.rawValue) is in progress.")
      }
      let others = try zip(numbered, repository.files(numbered, at: "HEAD")).filter { path, committed in
        try committed.map { try store.read(path)?.document.isSame(as: Document($0)) == true } ?? false
      }
      // git allows one commit at a time and fails the rest. This lock is not the store's, which hooks may need.
      let outcome = try FileLock.holding(store.localFolder / "commit-lock", until: Deadline(after: .seconds(60))) {
        try withoutOwnHooks.commit(only: change.paths + others.map(\.0), under: Layout.root, message: change.summary)
      }
      if outcome == nil { warn("The change is not committed, because another commit is taking too long.") }
    } catch {
      warn("The change is saved but not committed. \(TransitError(wrapping: error))")
    }
  }

  /// The repository, for git commands whose hooks should run but should not call back into Transit.
  var withoutOwnHooks: Repository {
    var copy = repository
    copy.environment[Hook.silencingVariable] = "1"
    return copy
  }
}
