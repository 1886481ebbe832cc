import Platform

/// One ref on a remote, read and advanced with no effect on anything else: no hooks, tags, prompts or pruning.
package struct RemoteRef {
  package enum Failure: Error, Equatable {
    case timedOut
    case unreachable(String)
  }

  package enum PushOutcome: Equatable {
    case accepted
    /// The remote did not say yes. It may have refused, lost a race or gone silent after accepting: fetch to find out.
    case unconfirmed(String)
  }

  private let repository: Repository
  private let remote: String
  private let name: String

  /// `name` is a full name outside `refs/heads` and `refs/tags`.
  package init(_ name: String, on remote: String, of repository: Repository) {
    self.repository = repository
    self.remote = remote
    self.name = name
  }

  /// Fetches the ref's history and returns its tip, or nil if the remote has no such ref. No local ref changes.
  package func fetch(until deadline: Deadline) throws -> ObjectID? {
    // A glob makes a missing ref succeed. A name of its own keeps this fetch clear of any other's lock.
    let landing = "\(name)-fetched-\(UInt32.random(in: 0 ... .max))"
    let result = try run(
      [
        "fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head",
        "--no-auto-gc", "--no-write-commit-graph", "--refmap=", "--", remote, "+\(name)*:\(landing)*",
      ], until: deadline)
    let fetched = try repository.run(["for-each-ref", "--format=%(objectname) %(refname)", landing + "*"]).text
      .split(separator: "\n").map { $0.split(separator: " ") }
    if !fetched.isEmpty {
      let commands = fetched.map { "delete \($0[1])\n" }.joined()
      try repository.run(["-c", "core.hooksPath=/dev/null", "update-ref", "--stdin"], input: Array(commands.utf8))
    }
    if result.timedOut { throw Failure.timedOut }
    guard result.succeeded else { throw Failure.unreachable(Self.firstComplaint(of: result)) }
    return fetched.first { $0[1] == landing }.flatMap { ObjectID($0[0]) }
  }

  /// Pushes `commit` as a fast-forward, which is a compare-and-swap.
  ///
  /// - Parameter mayCreate: False makes the push fail if the remote has no such ref. git does that for a name that
  ///   is not spelled in full, without another round trip.
  package func push(_ commit: ObjectID, mayCreate: Bool, until deadline: Deadline) throws -> PushOutcome {
    let result = try run(
      [
        "-c", "remote.\(remote).mirror=false", "push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed",
        "--recurse-submodules=no", "--", pushTarget,
        "\(commit):\(mayCreate ? name : String(name.trimmingPrefix("refs/")))",
      ], until: deadline)
    // The exit status can mislead either way, so only the ref's own line counts: "<flag>\t<from>:<to>\t<summary>".
    let line = result.text.split(separator: "\n").map { $0.split(separator: "\t") }
      .first { $0.count == 3 && $0[1] == "\(commit):\(name)" }
    if let line, [" ", "*", "="].contains(line[0]) { return .accepted }
    if result.timedOut { throw Failure.timedOut }
    return .unconfirmed(line.map { "\($0[2])." } ?? Self.firstComplaint(of: result))
  }

  /// A remote with several URLs is pushed to at one only: the one that it is fetched from, if that is among them.
  private var pushTarget: String {
    let urls = repository.configuration.values(of: "remote.\(remote).url")
    let pushURLs = repository.configuration.values(of: "remote.\(remote).pushurl")
    let all = pushURLs.isEmpty ? urls : pushURLs
    return all.count > 1 ? all.first { $0 == urls.first } ?? all[0] : remote
  }

  private func run(_ arguments: [String], until deadline: Deadline) throws -> Subprocess.Result {
    try repository.attempt(
      ["-c", "core.hooksPath=/dev/null"] + arguments, setting: Repository.withoutPrompts,
      attachment: .detached(until: deadline))
  }

  /// Whether a remote's reason for rejecting a push may be a rival's push to the same ref, and not a rule of its own.
  package static func isContention(_ reason: some StringProtocol) -> Bool {
    ["cannot lock", "failed to lock", "failed to update", "incorrect old value", "already exists"].contains {
      reason.contains($0)
    }
  }

  /// git follows the reason with the same paragraph of advice every time.
  static func firstComplaint(of result: Subprocess.Result) -> String {
    result.complaint.split(separator: " Could not read from remote repository.").first.map(String.init)
      ?? result.complaint
  }
}

extension Repository {
  /// With these and no terminal, neither git, ssh nor a credential manager asks the user anything. git also
  /// answers in English, which some of its reasons are known by.
  static let withoutPrompts = [
    "GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never",
    "LANGUAGE": "C",
  ]
}
