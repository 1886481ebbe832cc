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

  /// Writes the tree that is `tree` with other blobs at some of its paths. Modes and all other entries stay.
  package func tree(_ tree: ObjectID, replacing blobs: [String: ObjectID]) throws -> ObjectID {
    try self.tree(tree, replacing: blobs.map { (Array($0.utf8).split(separator: 0x2F)[...], $1) })
  }

  private func tree(_ tree: ObjectID, replacing blobs: [(path: ArraySlice<ArraySlice<UInt8>>, id: ObjectID)]) throws
    -> ObjectID
  {
    var bytes = try require(tree)
    var pending = Dictionary(grouping: blobs) { $0.path.first ?? [] }
    let hashLength = tree.raw.count
    var position = 0
    // Each entry is "<mode> <name>", a NUL and the raw hash.
    while let space = bytes[position...].firstIndex(of: 0x20), let end = bytes[space...].firstIndex(of: 0),
      end + hashLength < bytes.count
    {
      let hash = end + 1..<end + 1 + hashLength
      position = hash.upperBound
      guard !pending.isEmpty else { break }
      guard let changes = pending.removeValue(forKey: bytes[space + 1..<end]), let old = ObjectID(raw: bytes[hash])
      else { continue }
      let below = changes.map { ($0.path.dropFirst(), $0.id) }
      bytes.replaceSubrange(hash, with: try below[0].0.isEmpty ? below[0].1.raw : self.tree(old, replacing: below).raw)
    }
    if let name = pending.keys.first {
      throw GitError(operation: "Editing tree \(tree)", message: "It has no \(String(decoding: name, as: UTF8.self)).")
    }
    return try write(Object(.tree, bytes))
  }
}
