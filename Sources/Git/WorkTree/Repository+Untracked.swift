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
    var hidden = try ignoredFiles(under: folder)
    hidden += try unaddableFiles(among: uncommitted)
    let unusual = try unusualIndexLines(under: folder)
    hidden += submodules(among: unusual)
    hidden += try changedMarkedFiles(among: unusual)
    return hidden
  }

  private func ignoredFiles(under folder: String) throws -> [HiddenFile] {
    let paths = try run(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", folder]).fields
    return paths.map { HiddenFile(path: $0, reason: .ignored) }
  }

  private func unaddableFiles(among uncommitted: [String]) throws -> [HiddenFile] {
    var hidden: [HiddenFile] = []
    for path in uncommitted {
      // `git status` lists a folder in place of its files only if it is another repository.
      if path.hasSuffix("/") { hidden.append(HiddenFile(path: path, reason: .nestedRepository)) }
      // Decoding has replaced the bytes that are not UTF-8, so the name no longer leads to the file.
      if path.unicodeScalars.contains("\u{FFFD}"), try !FileSystem().exists(root.appending(path)) {
        hidden.append(HiddenFile(path: path, reason: .nameIsNotUTF8))
      }
    }
    return hidden
  }

  /// The index's lines, each with the words "<tag> <mode> <hash> <stage>", for all but regular files with no mark.
  private func unusualIndexLines(under folder: String) throws -> [PathLine] {
    let fields = try run(["ls-files", "-z", "-v", "--stage", "--", folder]).output.split(separator: .nul)
    // Nearly every line is for such a file, and is passed over before a string is made of it.
    let unusual = fields.filter { !$0.starts(with: "H 100".utf8) }
    return unusual.map { PathLine($0.utf8Text) }
  }

  private func submodules(among indexLines: [PathLine]) -> [HiddenFile] {
    indexLines.compactMap { line in
      guard let mode = line.words.dropFirst().first, mode == TreeEntry.submoduleMode else { return nil }
      return HiddenFile(path: line.path + "/", reason: .nestedRepository)
    }
  }

  private func changedMarkedFiles(among indexLines: [PathLine]) throws -> [HiddenFile] {
    let marked = indexLines.compactMap(IndexEntry.init(line:)).filter(\.isOverlooked).map(\.file)
    let present = try marked.filter { try FileSystem().status(of: root.appending($0.path))?.kind == .file }
    var changed: [HiddenFile] = []
    for batch in present.commandLineBatches {
      let hashes = try run(["hash-object", "--"] + batch.map(\.path)).lines
      for (file, hash) in zip(batch, hashes) where ObjectID(hash) != file.blob {
        changed.append(HiddenFile(path: file.path, reason: .marked))
      }
    }
    return changed
  }

  /// The files that git does not track, ignored or not, and that it would remove to make these changes.
  func untrackedFiles(inTheWayOf changes: [FileChange]) throws -> [String] {
    // Where only a file's contents change, the file that is there is tracked.
    let arriving = changes.filter { $0.new != nil && $0.new?.mode != $0.old?.mode }
    let occupied = try Set(arriving.compactMap(occupiedPath)).sorted()
    let pathspecPrefix = configuration.isOn("core.ignoreCase") ? ":(literal,icase)" : ":(literal)"
    var untracked: [String] = []
    for batch in occupied.commandLineBatches {
      let pathspecs = batch.map { pathspecPrefix + $0 }
      untracked += try run(["ls-files", "-z", "--others", "--"] + pathspecs).fields
    }
    return untracked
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
    return change.new?.isSubmodule == true ? nil : change.path
  }
}

extension Array {
  /// The elements in groups that fit on a command line.
  fileprivate var commandLineBatches: [ArraySlice<Element>] { Cores.batches(of: count).map { self[$0] } }
}
