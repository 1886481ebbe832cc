import Platform

/// A file whose contents `git status` does not show and `git add` does not take.
package struct HiddenFile: Equatable, Sendable {
  package enum Reason: Sendable {
    case ignored
    /// It has changed, and is marked `--assume-unchanged` or `--skip-worktree`.
    case marked
    /// The path is a folder with a repository of its own.
    case nestedRepository
    case nameIsNotUTF8
  }

  package let path: String
  package let reason: Reason
}

extension Repository {
  /// The files under `folder` that cannot be committed as things stand.
  ///
  /// - Parameter uncommitted: What `uncommittedPaths` gave for that folder.
  package func hiddenFiles(under folder: String, uncommitted: [String]) throws -> [HiddenFile] {
    let ignored = try run(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", folder]).fields
    var hidden = ignored.map { HiddenFile(path: $0, reason: .ignored) }
    for path in uncommitted {
      if path.hasSuffix("/") { hidden.append(HiddenFile(path: path, reason: .nestedRepository)) }
      if try path.unicodeScalars.contains("\u{FFFD}") && !FileSystem().exists(root.appending(path)) {
        hidden.append(HiddenFile(path: path, reason: .nameIsNotUTF8))
      }
    }

    // Nearly every line is for a plain file with no mark, and is passed over before a string is made of it.
    let unusual = try run(["ls-files", "-z", "-v", "--stage", "--", folder]).output.split(separator: 0)
      .filter { !$0.starts(with: "H 100".utf8) }.map { String(decoding: $0, as: UTF8.self) }
    for (words, path) in unusual.map(Self.columns) where words.dropFirst().first == TreeEntry.submoduleMode[...] {
      hidden.append(HiddenFile(path: path + "/", reason: .nestedRepository))
    }
    let marked = try unusual.compactMap(IndexEntry.init(line:)).filter { entry in
      try entry.isMarked && FileSystem().status(of: root.appending(entry.file.path))?.kind == .file
    }
    for batch in marked.batches {
      let hashes = try run(["hash-object", "--"] + batch.map(\.file.path)).text.split(separator: "\n")
      for (entry, hash) in zip(batch, hashes) where ObjectID(hash) != entry.file.blob {
        hidden.append(HiddenFile(path: entry.file.path, reason: .marked))
      }
    }
    return hidden
  }

  /// The files that git does not track, ignored or not, and that it would remove to make these changes.
  func untrackedFiles(inTheWayOf changes: [FileChange]) throws -> [String] {
    let arriving = changes.filter { $0.new != nil && $0.new?.mode != $0.old?.mode }
    let occupied = try Set(arriving.compactMap(occupiedPath)).sorted()
    let magic = configuration.isOn("core.ignoreCase") ? ":(literal,icase)" : ":(literal)"
    return try occupied.batches.flatMap { batch in
      try run(["ls-files", "-z", "--others", "--"] + batch.map { magic + $0 }).fields
    }
  }

  /// Where the work tree has something that would have to go: the path itself, or a file where it needs a folder.
  private func occupiedPath(for change: FileChange) throws -> String? {
    let components = FilePath(change.path).components
    for depth in 1...components.count {
      let path = components.prefix(depth).joined(separator: "/")
      guard let kind = try FileSystem().status(of: root.appending(path))?.kind else { return nil }
      if kind != .folder { return path }
    }
    // git leaves the folder of a submodule as it finds it.
    return change.new?.mode == TreeEntry.submoduleMode ? nil : change.path
  }
}

extension Array {
  /// The elements in groups that fit on a command line.
  fileprivate var batches: [ArraySlice<Element>] { Cores.batches(of: count).map { self[$0] } }
}
