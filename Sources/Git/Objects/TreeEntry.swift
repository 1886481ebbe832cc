/// What a tree holds at a path.
package struct TreeEntry: Equatable, Sendable {
  package static let fileMode = "100644"
  static let folderMode = "40000"
  static let submoduleMode = "160000"

  package let mode: String
  package let id: ObjectID

  package init(mode: String, id: ObjectID) {
    self.mode = mode
    self.id = id
  }

  /// Reads two words of git's output. Nil if the hash is all zeros, as for the absent side of a diff.
  init?(mode: Substring, hash: Substring) {
    guard let id = ObjectID(hash) else { return nil }
    self.init(mode: String(mode), id: id)
  }

  /// False for a folder, a symbolic link and a submodule.
  package var isRegularFile: Bool { mode.hasPrefix("100") }

  package var isSymbolicLink: Bool { mode == "120000" }

  var isFolder: Bool { mode == Self.folderMode }
  var isSubmodule: Bool { mode == Self.submoduleMode }
}
