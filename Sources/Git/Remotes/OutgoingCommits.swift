/// The commits that a push would publish, judged by whether they keep to one folder at the root.
///
/// Trees are compared, and not what `git log` lists: that leaves out an ignored submodule, and all that a
/// `merge -s ours` throws away.
package struct OutgoingCommits {
  /// How many of them change something outside the folder.
  package let countChangingOtherFiles: Int

  /// - Parameter mergeSettings: Keep the merge drivers of the folder's files from running, when a merge is made again.
  package init(
    from head: ObjectID, excluding published: [ObjectID], folder: String, mergeSettings: [(key: String, value: String)],
    in repository: Repository
  ) throws {
    // A push sends commits as they are, whatever `git replace` shows in their place.
    var repository = repository
    repository.environment["GIT_NO_REPLACE_OBJECTS"] = "1"
    let range = [head.description] + published.map { "^\($0)" }
    let commits = ListedCommit.all(in: try repository.run(["rev-list", "--parents"] + range + ["--"]).output)
    let withParents = Set(commits.flatMap { [$0.id] + $0.parents })
    let outside = try repository.filesOutside(folder, in: Array(withParents))

    /// What a commit with these parents has outside the folder if it changes nothing there. Nil if that cannot be told.
    func inherited(from parents: [ObjectID]) throws -> OutsideFiles? {
      let sides = Set(parents.compactMap { outside[$0] })
      guard sides.count > 1 else { return sides.first ?? .nothing }
      guard parents.count == 2 else { return nil }
      // A merge changes nothing by itself if it is what git makes of its parents.
      let request = MergeRequest(.merge, ours: parents[0], theirs: parents[1])
      let merge = try repository.merge(request, settings: mergeSettings, variables: [:], in: repository.openObjects())
      return try repository.filesOutside(folder, in: merge.tree)
    }
    countChangingOtherFiles = try commits.count { commit in
      try outside[commit.id] != inherited(from: Array(commit.parents))
    }
  }
}

/// Everything in a commit but one folder at its root, in a form that can only be compared.
package struct OutsideFiles: Hashable, Sendable {
  static let nothing = OutsideFiles(rootEntries: [])

  fileprivate let rootEntries: [UInt8]
}

extension Repository {
  /// - Parameter commit: A commit or a tree. Nil stands for a branch that does not exist, and so has no files.
  package func filesOutside(_ folder: String, in commit: ObjectID?) throws -> OutsideFiles {
    guard let commit else { return .nothing }
    return try filesOutside(folder, in: [commit])[commit] ?? .nothing
  }

  fileprivate func filesOutside(_ folder: String, in commits: [ObjectID]) throws -> [ObjectID: OutsideFiles] {
    var outside: [ObjectID: OutsideFiles] = [:]
    let rootTrees = try objects(named: commits.map { "\($0)^{tree}" })
    for (commit, object) in zip(commits, rootTrees) {
      guard let object else { throw GitError(operation: "Reading \(commit)", message: "Its tree is missing.") }
      var tree = Tree(commit, bytes: object.bytes)
      tree.apply([ArraySlice(folder.utf8): nil])
      outside[commit] = OutsideFiles(rootEntries: tree.bytes)
    }
    return outside
  }
}
