import Git
import Platform
import TransitStore

/// Commits each change by itself, if `transit.autoCommit` is on. The change stands whether or not that works.
struct AutoCommitter {
  let repository: Repository
  let store: Store
  let settings: Settings
  let warn: @Sendable (String) -> Void

  private enum Outcome {
    case committed(leavingFiles: Bool)
    /// With the end of a sentence that says why.
    case held(because: String)
  }

  /// False also if the setting cannot be read. `commit` then says so.
  var isOn: Bool { (try? settings.isOn(.autoCommit)) == true }

  /// - Returns: Whether some of the tracker's files are still uncommitted. Nil if no commit was due.
  @discardableResult
  func commit(_ change: WrittenChange) -> Bool? {
    guard !change.paths.isEmpty || !change.numberedPaths.isEmpty else { return nil }
    do {
      guard try settings.isOn(.autoCommit) else { return nil }
      // Commits take turns, so that they do not overtake each other. This lock is not the store's, which hooks may need.
      let outcome = try FileLock.holding(store.localFolder / "commit-lock", until: Deadline(after: .seconds(60))) {
        try commitInTurn(change)
      }
      switch outcome ?? .held(because: "another commit is taking too long") {
      case .committed(let leavingFiles): return leavingFiles
      case .held(let reason): warn("The change is not committed, because \(reason).")
      }
    } catch {
      warn("The change is saved but not committed. \(TransitError(wrapping: error))")
    }
    return true
  }

  private func commitInTurn(_ change: WrittenChange) throws -> Outcome {
    let start = try change.position ?? repository.position()
    for _ in 0..<10 {
      if let operation = try repository.operationInProgress() {
        return .held(because: "a \(operation.rawValue) is in progress")
      }
      let position = try repository.position()
      guard position.ref == start.ref else { return .held(because: "the branch was switched meanwhile") }
      do {
        return try commit(change, at: position)
      } catch is Overtaken {
        continue
      }
    }
    return .held(because: "other commits or edits kept getting in first")
  }

  private func commit(_ change: WrittenChange, at position: HeadPosition) throws -> Outcome {
    let wanted = try change.paths + filesOnlyNumbered(among: change.numberedPaths, since: position.commit)
    let uncommitted = try repository.uncommittedTrackerPaths()
    let paths = Set(wanted).intersection(uncommitted).sorted()
    _ = try repository.withoutOwnHooks.commit(only: paths, under: Layout.root, message: change.summary, at: position)

    let committed = Outcome.committed(leavingFiles: uncommitted.count { !Layout.isLeftover(at: $0) } > paths.count)
    // A file that git does not see as changed is either committed already, or hidden from git.
    let ownPaths = Set(change.paths)
    guard paths.count < ownPaths.count else { return committed }
    let hidden = try repository.hiddenTrackerFiles(uncommitted: uncommitted).flatMap(\.paths)
    guard ownPaths.isDisjoint(with: hidden) else {
      return .held(because: "git ignores or overlooks the file; `transit doctor` says why")
    }
    return committed
  }

  private func filesOnlyNumbered(among paths: [String], since commit: ObjectID?) throws -> [String] {
    guard let commit else { return [] }
    let committed = try repository.files(paths, at: commit.description)
    return try zip(paths, committed).compactMap { path, bytes in
      guard let bytes, let current = try store.read(path) else { return nil }
      return current.document.isSame(as: Document(bytes)) ? path : nil
    }
  }
}
