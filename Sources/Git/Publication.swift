/// When a file reached a remote, as far as this clone has seen.
///
/// git does not record pushes. But the logs of the remote-tracking branches show the order in which this clone saw
/// commits there, and no commit gets there before its parents.
package struct Publication {
  /// One value that a remote-tracking branch has had.
  private struct Sighting {
    let commit: ObjectID
    let branch: Substring
    let time: Int64
    /// Higher for an earlier value of the same branch.
    let age: Int
  }

  private let repository: Repository
  /// The commit that added the file.
  private let commit: ObjectID
  /// Nil if the logs do not go back that far, or are not kept.
  private var firstSighting: Sighting?

  /// Nil if none of the remote's branches has ever had the file.
  package init?(of path: String, on remote: String, in repository: Repository) throws {
    let branches = "--remotes=\(remote)"
    guard let commit = try repository.log([branches, "--topo-order"], touching: [path]).last?.id else { return nil }
    self.repository = repository
    self.commit = commit

    let later = try repository.run(["rev-list", "--ancestry-path", branches, "^\(commit)", "--"]).text
    let havingFile = Set(later.split(separator: "\n").compactMap { ObjectID($0) } + [commit])
    let arguments =
      ["log", "--walk-reflogs", "--date=unix", "--format=%H %gD"] + Repository.plainLog + [branches, "--"]
    // Latest first, each as "<hash> refs/remotes/origin/main@{1767225600}".
    for (age, line) in try repository.attempt(arguments).text.split(separator: "\n").enumerated() {
      let words = line.split(separator: " ").flatMap { $0.split(separator: "@{") }
      guard words.count == 3, let id = ObjectID(words[0]), havingFile.contains(id),
        let time = Int64(words[2].dropLast())
      else { continue }
      firstSighting = Sighting(commit: id, branch: words[1], time: time, age: age)
    }
  }

  /// Whether this file is known to have been there first. Often neither of two is.
  package func precedes(_ other: Publication) throws -> Bool {
    guard commit != other.commit else { return false }
    if try repository.isAncestor(commit, of: other.commit) { return true }
    if try repository.isAncestor(other.commit, of: commit) { return false }
    guard let own = firstSighting, let theirs = other.firstSighting, own.commit != theirs.commit else { return false }
    return own.branch == theirs.branch ? own.age > theirs.age : own.time < theirs.time
  }
}
