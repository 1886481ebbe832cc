/// A branch as a remote lists it.
package struct RemoteBranch: Hashable, Sendable {
  /// Its full name there.
  let ref: String
  package let tip: ObjectID

  /// The branches in the output of `git ls-remote` or in a trace of packets. Both have a hash before each name.
  static func all(in listing: [UInt8]) -> [RemoteBranch] {
    var branches: Set<RemoteBranch> = []
    for line in listing.split(separator: 0x0A) {
      // In a trace, "\0" and the remote's capabilities follow the first name. No ref has a backslash in it.
      let words = line.prefix { $0 != UInt8(ascii: "\\") }.split { $0 == 0x20 || $0 == 0x09 }.suffix(2)
      guard words.count == 2, let hash = words.first, let name = words.last, name.starts(with: "refs/heads/".utf8),
        let tip = ObjectID(String(decoding: hash, as: UTF8.self))
      else { continue }
      branches.insert(RemoteBranch(ref: String(decoding: name, as: UTF8.self), tip: tip))
    }
    return branches.sorted { $0.ref < $1.ref }
  }
}

extension Connection {
  package func listBranches() throws -> [RemoteBranch] {
    let result = try run(["ls-remote", "--heads", "--", remote])
    guard result.succeeded else { throw RemoteFailure(result) }
    return RemoteBranch.all(in: result.output)
  }

  /// Whether a plain `git fetch` would bring this branch. In a single-branch clone it brings one only.
  package func isFollowed(_ branch: RemoteBranch) -> Bool {
    func matches(_ pattern: Substring) -> Bool {
      let parts = pattern.split(separator: "*", maxSplits: 1, omittingEmptySubsequences: false)
      return parts.count == 2 ? branch.ref.hasPrefix(parts[0]) && branch.ref.hasSuffix(parts[1]) : branch.ref == pattern
    }
    let refspecs = repository.configuration.values(of: "remote.\(remote).fetch")
    let sources = refspecs.map { $0.trimmingPrefix("+").prefix { $0 != ":" } }
    let isExcluded = sources.contains { $0.hasPrefix("^") && matches($0.dropFirst()) }
    return !isExcluded && sources.contains(where: matches)
  }

  /// Fetches the commits of those of these branches that this clone lacks. No ref changes.
  ///
  /// A branch that is deleted or rewritten meanwhile may still be lacking afterwards.
  package func download(_ branches: [RemoteBranch]) throws {
    let present = try repository.commits(presentAmong: branches.map(\.tip))
    let missing = Set(branches.map(\.tip)).subtracting(present)
    // By hash, because a name that has gone meanwhile would fail the whole fetch.
    if !missing.isEmpty { try download(missing, options: []) }
  }

  /// Fetches the trees and blobs that a partial clone lacks at these commits' roots and under `folder`.
  package func downloadFiles(under folder: String, of commits: [ObjectID]) throws {
    guard repository.isPartial else { return }
    let filter = ["--filter=blob:none"]
    let roots = try repository.missingObjects(from: commits, options: ["--no-walk", "--filter=tree:1"])
    if !roots.isEmpty { try download(roots, options: filter) }
    let trees = try Array(Set(repository.offline.trees(at: folder, in: commits).values))
    let files = try repository.missingObjects(from: trees, options: [])
    if !files.isEmpty { try download(files, options: filter) }
  }

  private func download(_ objects: Set<ObjectID>, options: [String]) throws {
    // Told which commits this clone has, the remote would take it to have their trees and blobs too.
    let negotiation = options.isEmpty ? [] : ["-c", "fetch.negotiationAlgorithm=noop"]
    let result = try run(
      negotiation + quietFetch + options + ["--stdin", "--", remote], input: Repository.lines(objects))
    guard result.succeeded else { throw RemoteFailure(result) }
  }
}
