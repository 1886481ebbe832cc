import UnicodeText

/// A branch as a remote lists it.
package struct RemoteBranch: Hashable, Sendable {
  /// Its full name there.
  let ref: String
  package let tip: ObjectID

  /// The branches in the output of `git ls-remote` or in a trace of packets. Both have a hash before each name.
  static func all(in listing: [UInt8]) -> [RemoteBranch] {
    let branches = Set(listing.split(separator: .lineFeed).compactMap(branch(on:)))
    return branches.sorted { $0.ref < $1.ref }
  }

  private static func branch(on line: ArraySlice<UInt8>) -> RemoteBranch? {
    // In a trace, "\0" and the remote's capabilities follow the first name. No ref has a backslash in it.
    let beforeCapabilities = line.prefix { $0 != UInt8(ascii: "\\") }
    var words = beforeCapabilities.split { $0.isSpaceOrTab }
    guard let name = words.popLast(), name.starts(with: "refs/heads/".utf8) else { return nil }
    guard let hash = words.last, let tip = ObjectID(hex: hash) else { return nil }
    return RemoteBranch(ref: name.utf8Text, tip: tip)
  }
}

extension Connection {
  /// Asks the remote for its branches.
  package func listBranches() throws -> [RemoteBranch] {
    let result = try run(["ls-remote", "--heads", "--", remote])
    guard result.succeeded else { throw RemoteFailure(result) }
    return RemoteBranch.all(in: result.output)
  }

  /// Whether a plain `git fetch` would bring this branch. In a single-branch clone it brings one only.
  package func isFollowed(_ branch: RemoteBranch) -> Bool {
    repository.follows(BranchOnRemote(remote: remote, ref: branch.ref))
  }

  /// Fetches the commits of those of these branches that this clone lacks. No ref changes.
  ///
  /// A branch that is deleted or rewritten meanwhile may still be lacking afterwards.
  package func download(_ branches: [RemoteBranch]) throws {
    let present = try repository.commits(presentAmong: branches.map(\.tip))
    let missing = Set(branches.map(\.tip)).subtracting(present)
    // By hash, because a name that has gone meanwhile would fail the whole fetch.
    try download(missing, isFillingPartialClone: false)
  }

  /// Fetches the trees and blobs that a partial clone lacks at these commits' roots and under `folder`.
  package func downloadFiles(under folder: String, of commits: [ObjectID]) throws {
    guard repository.isPartial else { return }
    let roots = try repository.missingObjects(from: commits, options: ["--no-walk", "--filter=tree:1"])
    try download(roots, isFillingPartialClone: true)
    let trees = try repository.offline.trees(at: folder, in: commits)
    let files = try repository.missingObjects(from: Array(Set(trees.values)), options: [])
    try download(files, isFillingPartialClone: true)
  }

  private func download(_ objects: Set<ObjectID>, isFillingPartialClone: Bool) throws {
    guard !objects.isEmpty else { return }
    var arguments = quietFetch
    if isFillingPartialClone {
      // Told which commits this clone has, the remote would take it to have their trees and blobs too.
      arguments = ["-c", "fetch.negotiationAlgorithm=noop"] + arguments + ["--filter=blob:none"]
    }
    let result = try run(arguments + ["--stdin", "--", remote], input: GitInput.lines(objects))
    guard result.succeeded else { throw RemoteFailure(result) }
  }
}
