import Platform

/// A private copy of the index, which git can change while the real one stays as it is.
struct IndexDraft {
  /// The repository, with the draft as its index.
  let repository: Repository
  let path: FilePath
  /// Where the index is kept as it was, so that a later change to the real one can be noticed.
  let original: FilePath

  /// Whether `move-head.sh` has begun to write files of the work tree from this draft.
  func hasBegunCheckout() throws -> Bool { try FileSystem().exists(FilePath(path.string + ".writing-files")) }

  init(of real: Repository, in scratch: FilePath) throws {
    path = scratch / "index"
    original = scratch / "original"
    var repository = real
    repository.environment["GIT_INDEX_FILE"] = path.string
    self.repository = repository

    // git only ever replaces an index, so a link is as good as a copy.
    let files = FileSystem()
    if files.createHardLink(at: original, to: real.indexPath) {
      guard files.createHardLink(at: path, to: original) else { throw SystemError("create", path) }
      return
    }
    let contents = try files.contents(of: real.indexPath.resolved, limit: .max - 1)
    // A repository in which nothing has been staged has no index yet.
    guard case .bytes(let bytes, let status) = contents else { return }
    try files.write(bytes, to: FilePath(original.string + ".copy"))
    // git distrusts the entries that are as young as their index, so the copy must be no younger.
    try files.write(bytes, to: path, permissions: status.permissions, modified: status.modified)
  }
}

extension Repository {
  var indexPath: FilePath {
    guard let chosen = environment["GIT_INDEX_FILE"] else { return gitDirectory / "index" }
    return FilePath(chosen)
  }

  /// Runs `body` with a folder in the git directory that nothing else uses.
  package func withScratchFolder<Value>(_ body: (FilePath) throws -> Value) throws -> Value {
    try FileSystem().withScratchFolder(in: gitDirectory, prefix: "transit-scratch-", body)
  }
}
