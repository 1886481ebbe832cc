import Platform

/// The branch that a local branch pulls from, and the steps of a pull and a push, one at a time.
package struct Upstream {
  /// How a pull brings commits in.
  package enum Strategy {
    case merge, rebase, rebaseKeepingMerges
  }

  package enum PushOutcome {
    case pushed
    /// The remote has commits that this branch lacks.
    case behind
    case refused(String)
  }

  private let repository: Repository
  private let branch: String
  package let remote: String
  /// The branch's full name on the remote.
  package let ref: String
  /// Whether git may ask for a password.
  private let mayPrompt: Bool

  /// Nil if the branch has no upstream on a remote.
  package init?(of branch: String, in repository: Repository, mayPrompt: Bool) {
    guard let remote = repository.configuration["branch.\(branch).remote"], remote != ".",
      let ref = repository.configuration["branch.\(branch).merge"]
    else { return nil }
    (self.repository, self.branch, self.remote, self.ref, self.mayPrompt) = (repository, branch, remote, ref, mayPrompt)
  }

  /// The likes of `origin/main`.
  package var name: String { "\(remote)/\(ref.trimmingPrefix("refs/heads/"))" }

  /// What `git pull` would do. Where the user has not said, it merges.
  package var strategy: Strategy {
    let setting =
      repository.configuration["branch.\(branch).rebase"] ?? repository.configuration["pull.rebase"] ?? "false"
    if setting == "merges" || setting == "m" { return .rebaseKeepingMerges }
    return Configuration.boolean(setting) == false ? .merge : .rebase
  }

  /// Where `git push` would send the branch. Nil if it would refuse, because the upstream has another name.
  package var pushDestination: (remote: String, ref: String)? {
    let configuration = repository.configuration
    let target = configuration["branch.\(branch).pushRemote"] ?? configuration["remote.pushDefault"] ?? remote
    let own = "refs/heads/\(branch)"
    guard target == remote, own != ref else { return (target, own) }
    switch configuration["push.default"] {
    case "upstream", "tracking": return (target, ref)
    case "current": return (target, own)
    default: return nil
    }
  }

  /// Fetches the upstream and returns its tip, or nil if the remote does not have the branch yet.
  ///
  /// - Parameter deadline: When to give up, unless git may prompt: then the user is there to interrupt it.
  package func fetch(until deadline: Deadline) throws -> ObjectID? {
    try fetch([], until: deadline) ? repository.resolve("FETCH_HEAD") : nil
  }

  /// Fetches without writing FETCH_HEAD, which a `git pull` that the user runs meanwhile depends on.
  package func updateTrackingBranch(until deadline: Deadline) throws {
    _ = try fetch(["--no-write-fetch-head", "--no-auto-gc", "--no-tags"], until: deadline)
  }

  /// Returns whether the remote has the branch.
  private func fetch(_ options: [String], until deadline: Deadline) throws -> Bool {
    let result = try network(
      ["fetch", "--quiet", "--no-recurse-submodules"] + options + ["--", remote, ref], until: deadline)
    if result.succeeded || result.errorText.contains("couldn't find remote ref") { return result.succeeded }
    throw result.timedOut ? RemoteRef.Failure.timedOut : .unreachable(RemoteRef.firstComplaint(of: result))
  }

  /// Merges or rebases onto `tip`, without stashing. If that fails, the result says why.
  ///
  /// - Parameter joinsUnrelated: Whether a merge may join histories that have nothing in common.
  package func integrate(_ tip: ObjectID, joinsUnrelated: Bool, settings: [(String, String)]) throws
    -> Subprocess.Result
  {
    let canFastForward = try repository.resolve("HEAD").map { try repository.isAncestor($0, of: tip) } ?? true
    let command: [String]
    if canFastForward || strategy == .merge {
      command =
        [
          "merge", "--quiet", "--ff", "--commit", "--no-squash", "--no-edit", "--no-autostash", "-m", "Merge \(name)",
        ] + (joinsUnrelated ? ["--allow-unrelated-histories"] : []) + ["\(tip)"]
    } else {
      if let path = try repository.hiddenChanges().first {
        throw GitError(operation: "Rebasing", message: "\(path) has uncommitted changes, hidden by --assume-unchanged.")
      }
      // As `git pull` does, leave out commits that the upstream once had and has since dropped.
      let forkPoint = ObjectID(
        try repository.attempt(["merge-base", "--fork-point", "\(branch)@{upstream}", "HEAD"]).line)
      command =
        ["rebase", "--quiet", "--no-autostash"] + (strategy == .rebase ? [] : ["--rebase-merges"])
        + ["--onto", "\(tip)", "\(forkPoint ?? tip)"]
    }
    return try repository.attempt(settings.flatMap { ["-c", "\($0)=\($1)"] } + command, setting: Self.withoutEditor)
  }

  /// Goes on with the merge or rebase, whose conflicts are settled.
  package func resume(_ operation: Repository.Operation, settings: [(String, String)]) throws -> Subprocess.Result {
    try repository.attempt(
      settings.flatMap { ["-c", "\($0)=\($1)"] } + [operation.rawValue, "--continue"], setting: Self.withoutEditor)
  }

  /// Pushes `commit` as a fast-forward. The user's pre-push hook runs.
  package func push(_ commit: ObjectID, to destination: (remote: String, ref: String), until deadline: Deadline) throws
    -> PushOutcome
  {
    let result = try network(
      ["-c", "remote.\(destination.remote).mirror=false", "push", "--porcelain", "--no-follow-tags", "--"]
        + [destination.remote, "\(commit):\(destination.ref)"], until: deadline)
    if result.succeeded { return .pushed }
    if result.timedOut { throw RemoteRef.Failure.timedOut }
    guard
      let line = result.text.split(separator: "\n").last(where: { $0.hasPrefix("!\t") })?.split(separator: "\t").last
    else {
      if result.status == 128 { throw RemoteRef.Failure.unreachable(RemoteRef.firstComplaint(of: result)) }
      return .refused(result.complaint)
    }
    return line.hasPrefix("[rejected]") || RemoteRef.isContention(line) ? .behind : .refused("\(line).")
  }

  private static let withoutEditor = ["GIT_EDITOR": "true", "GIT_SEQUENCE_EDITOR": "true"]

  private func network(_ arguments: [String], until deadline: Deadline) throws -> Subprocess.Result {
    try repository.attempt(
      arguments, setting: mayPrompt ? ["LANGUAGE": "C"] : Repository.withoutPrompts,
      attachment: mayPrompt ? .captured : .detached(until: deadline))
  }
}
