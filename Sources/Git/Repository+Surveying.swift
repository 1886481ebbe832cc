/// Questions about many commits at once. Each takes one process, however many they are.
extension Repository {
  /// The tips of all local and remote-tracking branches.
  package func branchTips() throws -> [ObjectID] {
    let lines = try run(["for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes"]).text
    return lines.split(separator: "\n").compactMap { ObjectID($0) }
  }

  /// Those of these commits that the repository has. A partial clone fetches nothing to answer.
  package func commits(presentAmong commits: [ObjectID]) throws -> Set<ObjectID> {
    guard !commits.isEmpty else { return [] }
    let arguments = ["rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"]
    return Set(try run(arguments, input: Self.lines(commits)).text.split(separator: "\n").compactMap { ObjectID($0) })
  }

  /// The tree that each commit has at `folder`, for those that have one.
  package func trees(at folder: String, in commits: [ObjectID]) throws -> [ObjectID: ObjectID] {
    guard !commits.isEmpty else { return [:] }
    let request = commits.flatMap { "\($0):\(folder)\n".utf8 }
    let lines = try run(["cat-file", "--batch-check=%(objecttype) %(objectname)"], input: request).text
    var trees: [ObjectID: ObjectID] = [:]
    for (commit, line) in zip(commits, lines.split(separator: "\n")) where line.hasPrefix("tree ") {
      trees[commit] = ObjectID(line.dropFirst("tree ".count))
    }
    return trees
  }

  /// Each distinct blob that is in one of `trees` and in none of `known`, with one of its paths there.
  package func distinctFiles(in trees: [ObjectID], butNotIn known: [ObjectID]) throws -> [(
    blob: ObjectID, path: String
  )] {
    guard !trees.isEmpty else { return [] }
    let request = Self.lines(trees) + known.flatMap { "^\($0)\n".utf8 }
    let arguments = ["rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin"]
    return try run(arguments, input: request).output.split(separator: 0x0A).compactMap { line in
      let parts = line.split(separator: 0x20, maxSplits: 1).map { String(decoding: $0, as: UTF8.self) }
      guard parts.count == 2, let blob = ObjectID(parts[0]) else { return nil }
      return (blob, parts[1])
    }
  }

  /// The objects that these ones lead to, and that a partial clone has yet to fetch.
  func missingObjects(from starts: [ObjectID], options: [String]) throws -> Set<ObjectID> {
    guard !starts.isEmpty else { return [] }
    let result = try run(
      ["rev-list", "--objects", "--missing=print"] + options + ["--stdin"], input: Self.lines(starts))
    return Set(result.text.split(separator: "\n").filter { $0.hasPrefix("?") }.compactMap { ObjectID($0.dropFirst()) })
  }

  static func lines(_ ids: some Sequence<ObjectID>) -> [UInt8] { ids.flatMap { "\($0)\n".utf8 } }
}
