/// Two commits whose files are to be merged.
package struct MergeRequest: Sendable {
  package enum Kind: String, Sendable {
    /// Everything that `theirs` has changed since the two parted is brought in.
    case merge
    /// Only the changes of `theirs` itself are, as in one step of a rebase.
    case pick
  }

  package let kind: Kind
  package let ours: ObjectID
  package let theirs: ObjectID

  package init(_ kind: Kind, ours: ObjectID, theirs: ObjectID) {
    self.kind = kind
    self.ours = ours
    self.theirs = theirs
  }
}

/// What git made of a merge that touched neither the index nor the files.
package struct TreeMerge: Sendable {
  /// Where a path is in conflict, this has what git would have left in the work tree.
  package let tree: ObjectID
  /// False can come with no path in conflict, as when two folders were renamed into one.
  package let isClean: Bool
  /// The versions of each path that is in conflict.
  package let conflicts: [String: [IndexEntry.Stage: TreeEntry]]
}

extension Repository {
  /// Merges two commits off to the side. Merge drivers run as usual.
  ///
  /// - Parameters:
  ///   - settings: git settings for this merge alone.
  ///   - variables: What the merge drivers find in their environment.
  package func merge(
    _ request: MergeRequest, settings: [(key: String, value: String)], variables: [String: String],
    in objects: any ObjectStore
  ) throws -> TreeMerge {
    var ours = request.ours
    if request.kind == .pick {
      // git 2.39 takes no merge base as an argument, so our files go into a commit whose parent is that base.
      ours = try CommitObject.writeInternal(
        message: "Stand-in for \(ours)\n", tree: CommitObject(ours, in: objects).tree,
        parents: Array(CommitObject(request.theirs, in: objects).parents.prefix(1)), in: objects, of: self)
    }
    var arguments = settings.flatMap { ["-c", "\($0.key)=\($0.value)"] }
    arguments += ["merge-tree", "--write-tree", "-z", "--no-messages", "--allow-unrelated-histories"]
    let result = try attempt(arguments + [ours.description, request.theirs.description], setting: variables)
    let fields = result.fields
    guard result.status <= 1, let tree = fields.first.flatMap({ ObjectID($0) }) else {
      throw GitError(operation: "git merge-tree", message: result.complaint)
    }
    var conflicts: [String: [IndexEntry.Stage: TreeEntry]] = [:]
    for field in fields.dropFirst() {
      // "<mode> <id> <stage>", a tab and the path.
      let (words, path) = Self.columns(of: field)
      guard words.count == 3, let id = ObjectID(words[1]), let stage = Int(words[2]).flatMap(IndexEntry.Stage.init)
      else { continue }
      conflicts[path, default: [:]][stage] = TreeEntry(mode: String(words[0]), id: id)
    }
    return TreeMerge(tree: tree, isClean: result.succeeded, conflicts: conflicts)
  }
}
