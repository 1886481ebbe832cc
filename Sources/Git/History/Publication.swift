/// When a file reached a remote, as far as this clone has seen.
///
/// git does not record pushes. But the logs of the remote-tracking branches show the order in which this clone saw
/// commits there, and no commit gets there before its parents.
package struct Publication {
  /// The first time that a remote-tracking branch had the file.
  private struct Sighting {
    let value: Repository.PastRefValue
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

    let descendants = try repository.run(["rev-list", "--ancestry-path", branches, "^\(commit)", "--"]).objectIDs
    let havingFile = Set(descendants + [commit])
    let values = try repository.pastValues(of: branches)
    if let age = values.lastIndex(where: { havingFile.contains($0.commit) }) {
      firstSighting = Sighting(value: values[age], age: age)
    }
  }

  /// Whether this file is known to have been there before the other. Often that is known of neither.
  package func precedes(_ other: Publication) throws -> Bool {
    guard commit != other.commit else { return false }
    if try repository.isAncestor(commit, of: other.commit) { return true }
    if try repository.isAncestor(other.commit, of: commit) { return false }
    guard let own = firstSighting, let theirs = other.firstSighting else { return false }
    if own.value.commit == theirs.value.commit { return false }
    // One branch's log is in order even within a second. Between two branches there are only the times to go by.
    if own.value.ref == theirs.value.ref { return own.age > theirs.age }
    return own.value.time < theirs.value.time
  }
}
