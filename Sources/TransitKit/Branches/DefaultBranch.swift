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
    let remote = settings.value(of: .remote)
    var names = [repository.configuration["init.defaultBranch"], "main", "master", "trunk"].compactMap(\.self)
    if let remote, let head = try repository.referent(of: "refs/remotes/\(remote)/HEAD") {
      names.insert(String(head.trimmingPrefix("refs/remotes/\(remote)/")), at: 0)
    }
    try self.init(firstOf: names, remote: remote, in: repository, branches: branches)
  }

  /// The branch that has the last word on tasks: the tracker's own if it has one, and otherwise the default branch.
  static func ofTasks(in repository: Repository, settings: Settings) throws -> DefaultBranch? {
    guard let own = settings.repositories.trackerBranch else {
      return try DefaultBranch(in: repository, settings: settings)
    }
    return try DefaultBranch(firstOf: [own], remote: settings.value(of: .remote), in: repository, branches: nil)
  }

  private init?(firstOf names: [String], remote: String?, in repository: Repository, branches: [String: ObjectID]?)
    throws
  {
    let folders = ["refs/heads", remote.map { "refs/remotes/\($0)" }].compactMap(\.self)
    let branches = try branches ?? repository.refs(named: folders.flatMap { folder in names.map { "\(folder)/\($0)" } })
    func localTip(of name: String) -> ObjectID? { branches["refs/heads/\(name)"] }
    func remoteTip(of name: String) -> ObjectID? { remote.flatMap { branches["refs/remotes/\($0)/\(name)"] } }
    guard let name = names.first(where: { localTip(of: $0) != nil || remoteTip(of: $0) != nil }) else { return nil }
    self.name = name
    self.remote = remote
    self.localTip = localTip(of: name)
    self.remoteTip = remoteTip(of: name)
  }

  /// Its tips here and on the remote, the remote's last.
  var tips: [ObjectID] { [localTip, remoteTip].compactMap(\.self) }

  /// Nil if this clone has never fetched it.
  var onRemote: BranchOnRemote? {
    guard let remote, remoteTip != nil else { return nil }
    return BranchOnRemote(remote: remote, ref: "refs/heads/\(name)")
  }
}
