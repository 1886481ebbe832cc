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
      // Commits take turns, so that they do not overtake each other. This lock is not the store's, which hooks may need.
      let obstacle = try FileLock.holding(store.localFolder / "commit-lock", until: Deadline(after: .seconds(60))) {
        try commit(change, alsoIfOnlyNumbered: numbered)
      }
      if let reason = obstacle ?? "another commit is taking too long" {
        warn("The change is not committed, because \(reason).")
      }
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

  /// Returns why the change could not be committed, or nil if it was.
  private func commit(_ change: Change, alsoIfOnlyNumbered numbered: [String]) throws -> String? {
    let start = try change.position ?? repository.position()
    for _ in 0..<10 {
      if let operation = try repository.operationInProgress() { return "a \(operation.rawValue) is in progress" }
      let position = try repository.position()
      guard position.ref == start.ref else { return "the branch was switched meanwhile" }
      let wanted = try change.paths + filesOnlyNumbered(among: numbered, since: position.commit)
      let uncommitted = try repository.uncommittedPaths(under: Layout.root)
      let paths = Set(wanted).intersection(uncommitted).sorted()
      do {
        _ = try withoutOwnHooks.commit(only: paths, under: Layout.root, message: change.summary, at: position)
      } catch is Overtaken {
        continue
      }
      guard paths.count < Set(change.paths).count else { return nil }
      let isHidden = try hiddenFiles(uncommitted: uncommitted).contains {
        $0.paths.contains(where: change.paths.contains)
      }
      return isHidden ? "git ignores or overlooks the file; `transit doctor` says why" : nil
    }
    return "other commits or edits kept getting in first"
  }

  private func filesOnlyNumbered(among paths: [String], since commit: ObjectID?) throws -> [String] {
    guard let commit else { return [] }
    return try zip(paths, repository.files(paths, at: commit.description)).filter { path, committed in
      try committed.map { try store.read(path)?.document.isSame(as: Document($0)) == true } ?? false
    }.map(\.0)
  }
}
