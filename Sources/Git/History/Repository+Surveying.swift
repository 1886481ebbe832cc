import UnicodeText

/// Questions about many commits at once. Each takes one process, however many they are.
extension Repository {
  /// The tips of all local and remote-tracking branches.
  package func branchTips() throws -> [ObjectID] {
    try run(["for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes"]).objectIDs
  }

  /// Those of these commits that the repository has. A partial clone fetches nothing to answer.
  package func commits(presentAmong commits: [ObjectID]) throws -> Set<ObjectID> {
    guard !commits.isEmpty else { return [] }
    let arguments = ["rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"]
    return Set(try run(arguments, input: GitInput.lines(commits)).objectIDs)
  }

  /// Those of these blobs that the repository has. A partial clone fetches nothing to answer.
  package func objects(presentAmong blobs: [ObjectID]) throws -> Set<ObjectID> {
    guard !blobs.isEmpty else { return [] }
    let arguments = ["rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin"]
    let lines = try run(arguments, input: GitInput.lines(blobs)).lines
    return Set(lines.compactMap { ObjectID($0.prefix { $0 != " " }) })
  }

  /// The tree that each commit has at `folder`, for those that have one.
  package func trees(at folder: String, in commits: [ObjectID]) throws -> [ObjectID: ObjectID] {
    guard !commits.isEmpty else { return [:] }
    let request = GitInput.lines(commits.map { "\($0):\(folder)" })
    let lines = try run(["cat-file", "--batch-check=%(objecttype) %(objectname)"], input: request).lines
    var trees: [ObjectID: ObjectID] = [:]
    for (commit, line) in zip(commits, lines) where line.hasPrefix("tree ") {
      trees[commit] = ObjectID(line.dropFirst("tree ".count))
    }
    return trees
  }

  /// Each distinct blob that is in one of `trees` and in none of `known`, with one of its paths there.
  package func distinctFiles(in trees: [ObjectID], butNotIn known: [ObjectID]) throws
    -> [(blob: ObjectID, path: String)]
  {
    guard !trees.isEmpty else { return [] }
    let request = GitInput.lines(trees) + GitInput.lines(known.map { "^\($0)" })
    let arguments = ["rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin"]
    return try run(arguments, input: request).output.split(separator: .lineFeed).compactMap { line in
      let (hash, path) = line.parted(at: .space)
      // The trees that were asked about are listed too, with no path.
      guard let path, !path.isEmpty, let blob = ObjectID(hex: hash) else { return nil }
      return (blob, path.utf8Text)
    }
  }

  /// The objects that these ones lead to, and that a partial clone has yet to fetch.
  func missingObjects(from starts: [ObjectID], options: [String]) throws -> Set<ObjectID> {
    guard !starts.isEmpty else { return [] }
    let arguments = ["rev-list", "--objects", "--missing=print"] + options + ["--stdin"]
    let missing = try run(arguments, input: GitInput.lines(starts)).lines.filter { $0.hasPrefix("?") }
    return Set(missing.compactMap { ObjectID($0.dropFirst()) })
  }
}
