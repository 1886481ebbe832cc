/// Two commits whose files are to be merged.
package struct MergeRequest: Sendable {
  package enum Kind: String, Sendable {
    /// Everything that `theirs` has changed since the two parted is brought in.
    case merge
    /// Only the changes that the commit `theirs` itself makes are brought in, as in one step of a rebase.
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
    if request.kind == .pick { ours = try standIn(for: ours, picking: request.theirs, in: objects) }
    var arguments = settings.flatMap { ["-c", "\($0.key)=\($0.value)"] }
    arguments += ["merge-tree", "--write-tree", "-z", "--no-messages", "--allow-unrelated-histories"]
    let result = try attempt(arguments + [ours.description, request.theirs.description], setting: variables)
    // Status 1 means conflicts. The output is the tree, and then each version of each path that is in conflict.
    let fields = result.fields
    guard result.status <= 1, let hash = fields.first, let tree = ObjectID(hash) else {
      throw GitError(operation: "git merge-tree", message: result.complaint)
    }
    return TreeMerge(tree: tree, isClean: result.succeeded, conflicts: Self.conflicts(in: fields.dropFirst()))
  }

  /// A commit with our files whose parent is that of the picked commit, which makes that parent the merge base.
  ///
  /// git 2.39 takes no merge base as an argument.
  private func standIn(for ours: ObjectID, picking picked: ObjectID, in objects: any ObjectStore) throws -> ObjectID {
    let tree = try objects.tree(of: ours)
    let base = try CommitObject(picked, in: objects).parents.prefix(1)
    return try CommitObject.writeInternal(
      message: "Stand-in for \(ours)\n", tree: tree, parents: Array(base), in: objects, of: self)
  }

  private static func conflicts(in fields: ArraySlice<String>) -> [String: [IndexEntry.Stage: TreeEntry]] {
    var conflicts: [String: [IndexEntry.Stage: TreeEntry]] = [:]
    for line in fields.map(PathLine.init) {
      // The words are "<mode> <hash> <stage>".
      guard line.words.count == 3 else { continue }
      guard let entry = TreeEntry(mode: line.words[0], hash: line.words[1]) else { continue }
      guard let stage = IndexEntry.Stage(digit: line.words[2]) else { continue }
      conflicts[line.path, default: [:]][stage] = entry
    }
    return conflicts
  }
}
