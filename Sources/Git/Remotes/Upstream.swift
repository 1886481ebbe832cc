import Platform

/// The branch that a local branch pulls from, as git's settings name it.
package struct Upstream {
  /// How a pull brings commits in.
  package enum Strategy {
    case merge, rebase, rebaseKeepingMerges
  }

  private let repository: Repository
  private let branch: String
  package let source: BranchOnRemote
  /// False if it was given outright, so that the user's settings for pulling and pushing do not apply.
  private var isConfigured = true

  /// Nil if the branch has no upstream on a remote.
  package init?(of branch: String, in repository: Repository) {
    guard let remote = repository.configuration["branch.\(branch).remote"] else { return nil }
    // The remote "." is this repository itself.
    guard remote != "." else { return nil }
    guard let ref = repository.configuration["branch.\(branch).merge"] else { return nil }
    self.repository = repository
    self.branch = branch
    source = BranchOnRemote(remote: remote, ref: ref)
  }

  /// The upstream of a branch that is always merged with this one and pushed to it, whatever git's settings say.
  package init(_ source: BranchOnRemote, of branch: String, in repository: Repository) {
    self.repository = repository
    self.branch = branch
    self.source = source
    isConfigured = false
  }

  /// The short name, such as `origin/main`.
  package var name: String { source.name }

  /// What `git pull` would do. Where the user has not said, it merges.
  package var strategy: Strategy {
    guard isConfigured else { return .merge }
    let setting =
      repository.configuration["branch.\(branch).rebase"] ?? repository.configuration["pull.rebase"] ?? "false"
    if setting == "merges" || setting == "m" { return .rebaseKeepingMerges }
    return Configuration.boolean(setting) == false ? .merge : .rebase
  }

  /// The remote that `git push` would use.
  package var pushRemote: String {
    let configuration = repository.configuration
    return configuration["branch.\(branch).pushRemote"] ?? configuration["remote.pushDefault"] ?? source.remote
  }

  /// Where `git push` would send the branch. Nil if it would refuse, because the upstream has another name.
  package var pushDestination: BranchOnRemote? {
    guard isConfigured else { return source }
    let sameName = BranchOnRemote(remote: pushRemote, ref: "refs/heads/\(branch)")
    if sameName.remote != source.remote || sameName == source { return sameName }
    switch repository.configuration["push.default"] {
    case "upstream", "tracking": return source
    case "current": return sameName
    default: return nil
    }
  }

  /// The upstream's tip as the last fetch saw it. Nil if none has.
  package func lastFetchedTip() throws -> ObjectID? { try repository.resolve(trackingBranch) }

  /// The latest commit of `head` that the upstream has ever had, for a rebase to start after. Ask before fetching.
  package func forkPoint(of head: ObjectID?) throws -> ObjectID? {
    guard strategy != .merge, let head else { return nil }
    return ObjectID(try repository.attempt(["merge-base", "--fork-point", trackingBranch, head.description]).line)
  }

  private var trackingBranch: String { isConfigured ? "\(branch)@{upstream}" : source.trackingRef }
}
