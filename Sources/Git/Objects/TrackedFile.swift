/// A regular file in a tree or in the index.
package struct TrackedFile: Hashable, Sendable {
  package let path: String
  package let mode: String
  package let blob: ObjectID

  /// Nil for a symbolic link, a submodule or an absent side of a diff.
  init?(path: String, mode: Substring, hash: Substring) {
    guard let entry = TreeEntry(mode: mode, hash: hash), entry.isRegularFile else { return nil }
    self.init(path: path, mode: entry.mode, blob: entry.id)
  }

  package init(path: String, mode: String, blob: ObjectID) {
    self.path = path
    self.mode = mode
    self.blob = blob
  }
}
