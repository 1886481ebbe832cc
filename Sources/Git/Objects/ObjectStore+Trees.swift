extension ObjectStore {
  /// Writes the tree that is `tree` with other entries at some paths. A nil entry removes its path, and a folder that
  /// is left empty goes too.
  package func tree(_ tree: ObjectID, applying changes: [String: TreeEntry?]) throws -> ObjectID {
    let treeChanges = changes.map { path, entry in
      guard let entry else { return TreeChange(path: path, action: .remove) }
      return TreeChange(path: path, action: .set(entry))
    }
    return try write(tree, with: treeChanges)
  }

  /// Writes the tree that is `tree` with other contents in some of its files. Their modes stay.
  package func tree(_ tree: ObjectID, replacing blobs: [String: ObjectID]) throws -> ObjectID {
    try write(tree, with: blobs.map { path, blob in TreeChange(path: path, action: .replaceContents(blob)) })
  }

  package func emptyTree() throws -> ObjectID { try write(Object(.tree, [])) }

  private func write(_ id: ObjectID, with changes: [TreeChange]) throws -> ObjectID {
    try write(Object(.tree, edit(id, with: changes).bytes))
  }

  /// A tree with changes made to it. The folders below it are written, and it is not. Nil starts from an empty tree.
  private func edit(_ id: ObjectID?, with changes: [TreeChange]) throws -> Tree {
    var tree = Tree()
    if let id { tree = Tree(id, bytes: try require(id)) }
    let existing = tree.entries(named: Set(changes.compactMap(\.components.first)))

    // A nil entry removes its name, so `updateValue` is used: assigning nil would drop the key instead.
    var newEntries: [Tree.Name: TreeEntry?] = [:]
    var changesByFolder: [Tree.Name: [TreeChange]] = [:]
    for var change in changes {
      guard let name = change.components.popFirst() else { continue }
      if change.components.isEmpty {
        newEntries.updateValue(try change.entry(replacing: existing[name]), forKey: name)
      } else {
        changesByFolder[name, default: []].append(change)
      }
    }

    for (name, changes) in changesByFolder {
      var oldFolder: ObjectID?
      if let entry = existing[name], entry.isFolder { oldFolder = entry.id }
      let folder = try edit(oldFolder, with: changes)
      if !folder.isEmpty {
        newEntries[name] = TreeEntry(mode: TreeEntry.folderMode, id: try write(Object(.tree, folder.bytes)))
      } else if oldFolder != nil, !newEntries.keys.contains(name) {
        // The folder is empty now, and no file takes its place.
        newEntries.updateValue(nil, forKey: name)
      }
    }
    tree.apply(newEntries)
    return tree
  }
}

private struct TreeChange {
  enum Action {
    case set(TreeEntry)
    case replaceContents(ObjectID)
    case remove
  }

  let path: String
  let action: Action
  /// What is left of the path below the folder that is being changed.
  var components: ArraySlice<Tree.Name>

  init(path: String, action: Action) {
    self.path = path
    self.action = action
    components = Array(path.utf8).split(separator: UInt8(ascii: "/"))[...]
  }

  func entry(replacing old: TreeEntry?) throws -> TreeEntry? {
    switch action {
    case .set(let entry): return entry
    case .remove: return nil
    case .replaceContents(let blob):
      guard let old else { throw GitError(operation: "Editing a tree", message: "It has no \(path).") }
      return TreeEntry(mode: old.mode, id: blob)
    }
  }
}
