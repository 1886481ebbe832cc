import Git

/// The branch that work is merged into, here and on the remote.
struct DefaultBranch: Sendable {
  let name: String
  let remote: String?
  let localTip: ObjectID?
  /// Where the remote had it at the last fetch.
  let remoteTip: ObjectID?

  static let branchFolders = ["refs/heads", "refs/remotes"]

  /// It is the one that the remote's HEAD names, else git's `init.defaultBranch`, `main`, `master` or `trunk`. Nil if the
  /// repository has none of those.
  ///
  /// - Parameter branches: The local and remote-tracking branches, if they have been read already.
  init?(in repository: Repository, settings: Settings, branches: [String: ObjectID]? = nil) throws {
    let branches = try branches ?? repository.refs(under: Self.branchFolders)
    let remote = settings.value(of: .remote)
    var names = [repository.configuration["init.defaultBranch"], "main", "master", "trunk"].compactMap(\.self)
    if let remote, let head = try repository.referent(of: "refs/remotes/\(remote)/HEAD") {
      names.insert(String(head.trimmingPrefix("refs/remotes/\(remote)/")), at: 0)
    }
    func localTip(of name: String) -> ObjectID? { branches["refs/heads/\(name)"] }
    func remoteTip(of name: String) -> ObjectID? { remote.flatMap { branches["refs/remotes/\($0)/\(name)"] } }
    guard let name = names.first(where: { localTip(of: $0) != nil || remoteTip(of: $0) != nil }) else { return nil }
    self.name = name
    self.remote = remote
    self.localTip = localTip(of: name)
    self.remoteTip = remoteTip(of: name)
  }

  /// Nil if this clone has never fetched it.
  var onRemote: BranchOnRemote? {
    guard let remote, remoteTip != nil else { return nil }
    return BranchOnRemote(remote: remote, ref: "refs/heads/\(name)")
  }
}
