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
    // With any of these, some version of libgit2 would write with the wrong permissions, format or place.
    let unusual = ["core.sharedRepository", "extensions.objectFormat", "extensions.refStorage"]
    guard unusual.allSatisfy({ configuration[$0] == nil }), environment["GIT_OBJECT_DIRECTORY"] == nil else {
      return plumbing
    }
    return LibGit2Store(gitDirectory: commonDirectory, fallback: plumbing) ?? plumbing
  }
}

extension ObjectStore {
  func require(_ id: ObjectID) throws -> [UInt8] {
    guard let object = try read(id) else { throw GitError(operation: "Reading \(id)", message: "It is missing.") }
    return object.bytes
  }
}
