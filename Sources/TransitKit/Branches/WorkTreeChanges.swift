import Git
import Platform
import TransitStore

/// Reads what another work tree has not committed. Nothing there is written, not even its index.
struct WorkTreeChanges: Sendable {
  let repository: Repository
  let head: ObjectID?
  let files: FileSystem

  private var store: Store { Store(of: repository, files: files) }

  func all() throws -> [ChangedFile] {
    guard try store.exists() else { return [] }
    return try changes(among: [Layout.root])
  }

  /// The changes to these tasks and their comments. git is asked only if a look at the files leaves that open.
  ///
  /// - Parameter here: The store of the checkout that is looking.
  func concerning(_ tasks: [TransitTask], comparedWith here: Store) throws -> [ChangedFile] {
    var paths: [String] = []
    for task in tasks {
      if try mayBeLater(than: task, in: here) { paths.append(task.path) }
      let folder = Layout.commentFolder(of: task.id)
      if try !names(in: folder, of: store).isSubset(of: names(in: folder, of: here)) { paths.append(folder) }
    }
    return paths.isEmpty ? [] : try changes(among: paths)
  }

  private func mayBeLater(than task: TransitTask, in here: Store) throws -> Bool {
    guard let theirs = try store.read(task.path), try theirs.bytes != here.read(task.path)?.bytes else { return false }
    let latestPossible = max(theirs.document.modificationDate ?? .distantPast, theirs.modified)
    return latestPossible >= task.modificationDate ?? .distantPast
  }

  private func names(in folder: String, of store: Store) throws -> Set<String> {
    Set(try files.entries(of: store.root.appending(folder)).map(\.name))
  }

  private func changes(among scope: [String]) throws -> [ChangedFile] {
    let paths = try repository.uncommittedPaths(among: scope).filter { Layout.kind(of: $0) != nil }
    let committed = try head.map { try repository.files(paths, at: $0.description) } ?? paths.map { _ in nil }
    return try zip(paths, committed).compactMap { path, base in
      guard let raw = try store.read(path), let bytes = raw.bytes else { return nil }
      let earlier = base.map(Document.init)
      if earlier?.isSame(as: raw.document) == true { return nil }
      return ChangedFile(
        path: path, document: raw.document, bytes: bytes, base: base, author: repository.configuration["user.name"],
        time: raw.document.timeOfWriting(after: earlier?.modificationDate, orElse: raw.modified))
    }
  }
}
