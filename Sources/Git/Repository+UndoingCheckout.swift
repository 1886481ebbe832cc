import Platform

/// A checkout stopped midway, and the files that it had written could not be put back.
package struct HalfDoneCheckout: Error {
  /// Why it stopped, and why they could not, as sentences.
  package let reasons: String
}

extension Repository {
  /// Undoes a checkout that stopped midway. A file that is neither missing nor as `new` has it is not the checkout's
  /// doing, and stays.
  func takeBackCheckout(from old: ObjectID?, to new: ObjectID, after failure: Subprocess.Result) throws {
    do {
      let changes = try changes(from: old ?? openObjects().emptyTree(), to: new)
      let written = try filesAlreadyAsIn(changes)
      let indexed = Set(
        try run(["ls-files", "-z", "-t"]).fields.filter { $0.hasPrefix("H ") }.map { String($0.dropFirst(2)) })
      let files = FileSystem()
      for path in written.subtracting(indexed) {
        try files.remove(root.appending(path))
        try removeEmptyFolders(above: FilePath(path))
      }
      let toRestore = try changes.map(\.path).filter { path in
        try indexed.contains(path) && (written.contains(path) || !files.exists(root.appending(path)))
      }
      try run(["checkout-index", "--force", "-z", "--stdin"], input: Self.list(toRestore))
    } catch {
      throw HalfDoneCheckout(reasons: "\(failure.complaint) \(error)")
    }
  }

  /// The paths at which the work tree has what these changes would put there.
  private func filesAlreadyAsIn(_ changes: [FileChange]) throws -> Set<String> {
    let arriving = changes.filter { $0.new != nil && $0.new?.mode != TreeEntry.submoduleMode }
    return try withScratchFolder { scratch in
      var pulled = self
      pulled.environment["GIT_INDEX_FILE"] = (scratch / "index").string
      let lines = arriving.compactMap { change in change.new.map { "\($0.mode) \($0.id)\t\(change.path)" } }
      try pulled.run(["update-index", "-z", "--index-info"], input: Self.list(lines))
      // This fails for the files that differ, which are then listed.
      _ = try pulled.attempt(["update-index", "-q", "--refresh"])
      return Set(arriving.map(\.path)).subtracting(try pulled.run(["diff-files", "--name-only", "-z"]).fields)
    }
  }

  private func removeEmptyFolders(above path: FilePath) throws {
    var folder = path.parent
    while folder != ".", try FileSystem().entries(of: root / folder).isEmpty {
      try FileSystem().remove(root / folder)
      folder = folder.parent
    }
  }
}
