/// Objects and refs. libgit2 serves them where it can, and git's plumbing where it cannot.
package protocol ObjectStore {
  /// Nil if the repository lacks the object.
  func read(_ id: ObjectID) throws -> Object?

  func write(_ object: Object) throws -> ObjectID

  /// Nil if there is no such ref.
  func target(of ref: String) throws -> ObjectID?

  /// Points `ref` at `new` if it is still at `old`, where nil means that it does not exist. Atomic.
  func swap(_ ref: String, from old: ObjectID?, to new: ObjectID) throws -> SwapOutcome
}

package enum SwapOutcome: Equatable, Sendable {
  case swapped
  /// Someone else changed the ref first.
  case moved
  /// Someone else holds the ref's lock file, or died holding it.
  case locked
}

extension Repository {
  /// Opens the object store. Starting libgit2 takes milliseconds, so this is for commands that need it.
  package func openObjects() -> any ObjectStore {
    let plumbing = PlumbingStore(repository: self)
    guard suitsLibGit2 else { return plumbing }
    return LibGit2Store(gitDirectory: commonDirectory, fallback: plumbing) ?? plumbing
  }

  /// False if some version of libgit2 would write here with the wrong permissions, format or place.
  private var suitsLibGit2: Bool {
    let unusualSettings = ["core.sharedRepository", "extensions.objectFormat", "extensions.refStorage"]
    if unusualSettings.contains(where: { configuration[$0] != nil }) { return false }
    return environment["GIT_OBJECT_DIRECTORY"] == nil
  }
}

extension ObjectStore {
  /// The bytes of an object that must exist.
  func require(_ id: ObjectID) throws -> [UInt8] {
    guard let object = try read(id) else { throw GitError(operation: "Reading \(id)", message: "It is missing.") }
    return object.bytes
  }

  /// The tree of a commit. Nil, as for a branch with no commit yet, gives the empty tree.
  package func tree(of commit: ObjectID?) throws -> ObjectID {
    guard let commit else { return try emptyTree() }
    return try CommitObject(commit, in: self).tree
  }
}
