import Platform

/// A checkout stopped midway, and the files that it had written could not be put back.
package struct HalfDoneCheckout: Error {
  /// Why it stopped, and why they could not, as sentences.
  package let reasons: String
}

extension Repository {
  /// Undoes a checkout that stopped midway. A file that is neither missing nor as `new` has it is not the checkout's
  /// doing, and stays.
  func undoCheckout(from old: ObjectID?, to new: ObjectID, after failure: Subprocess.Result) throws {
    do {
      try restoreFiles(changedBy: changes(from: old ?? openObjects().emptyTree(), to: new))
    } catch {
      throw HalfDoneCheckout(reasons: "\(failure.complaint) \(error)")
    }
  }

  /// Removes the files that the checkout has added, and puts those that it has changed or removed back from the index.
  private func restoreFiles(changedBy changes: [FileChange]) throws {
    let files = FileSystem()
    let written = try pathsAlreadyWritten(by: changes)
    let indexed = try pathsCheckedOutFromIndex()
    for path in written.subtracting(indexed) {
      try files.remove(root.appending(path))
      try removeEmptyFolders(above: FilePath(path))
    }
    var toRestore: [String] = []
    for path in changes.map(\.path) where indexed.contains(path) {
      let wasTouched = try written.contains(path) || !files.exists(root.appending(path))
      if wasTouched { toRestore.append(path) }
    }
    try run(["checkout-index", "--force", "-z", "--stdin"], input: GitInput.fields(toRestore))
  }

  /// The paths in the index that are neither in conflict nor left out by a sparse checkout.
  private func pathsCheckedOutFromIndex() throws -> Set<String> {
    let ordinaryTag = "H "
    let ordinary = try run(["ls-files", "-z", "-t"]).fields.filter { $0.hasPrefix(ordinaryTag) }
    return Set(ordinary.map { String($0.dropFirst(ordinaryTag.count)) })
  }

  /// The paths at which the work tree has what these changes would put there.
  private func pathsAlreadyWritten(by changes: [FileChange]) throws -> Set<String> {
    var arrivingPaths: Set<String> = []
    var info: [String] = []
    for change in changes {
      guard let new = change.new, !new.isSubmodule else { continue }
      arrivingPaths.insert(change.path)
      info.append(GitInput.indexInfo(mode: new.mode, id: new.id, path: change.path))
    }
    // git compares the work tree with an index that holds only those files.
    return try withScratchFolder { scratch in
      var pulled = self
      pulled.environment["GIT_INDEX_FILE"] = (scratch / "index").string
      try pulled.run(["update-index", "-z", "--index-info"], input: GitInput.fields(info))
      // This fails for the files that differ, which are then listed.
      _ = try pulled.attempt(["update-index", "-q", "--refresh"])
      let differing = try pulled.run(["diff-files", "--name-only", "-z"]).fields
      return arrivingPaths.subtracting(differing)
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
