import Platform

/// One ref on a remote, read and advanced with no effect on anything else: no hooks, tags or pruning.
///
/// The caller holds a lock that keeps other processes of this clone from using the same ref.
package struct RemoteRef {
  package enum PushOutcome: Equatable {
    /// With the branches that the remote had at that moment.
    case accepted(branches: [RemoteBranch])
    /// The remote did not say yes. It may have refused, lost a race or gone silent after accepting: fetch to find out.
    case unconfirmed(reason: String, mayBeContention: Bool)
  }

  private let connection: Connection
  private let name: String

  private var repository: Repository { connection.repository }
  private var remote: String { connection.remote }

  /// `name` is a full name outside `refs/heads` and `refs/tags`.
  package init(_ name: String, over connection: Connection) {
    self.connection = connection
    self.name = name
  }

  /// Fetches the ref's history and returns its tip, or nil if the remote has no such ref. No local ref changes.
  package func fetch() throws -> ObjectID? {
    let (tip, result) = try connection.fetch(intoRefStartingWith: "\(name)-fetched-") { ref in
      // A glob makes a missing ref succeed.
      connection.quietFetch + ["--", remote, "+\(name)*:\(ref)*"]
    }
    guard result.succeeded else { throw RemoteFailure(result) }
    return tip
  }

  /// Pushes `commit` as a fast-forward, which is a compare-and-swap.
  ///
  /// - Parameter mayCreate: False makes the push fail if the remote has no such ref. git does that for a name that
  ///   is not spelled in full, without another round trip.
  package func push(_ commit: ObjectID, mayCreate: Bool) throws -> PushOutcome {
    let destination = mayCreate ? name : String(name.trimmingPrefix("refs/"))
    var arguments = repository.withoutHooks + ["-c", "remote.\(remote).mirror=false", "push", "--porcelain"]
    arguments += ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"]
    arguments += ["--", pushTarget, "\(commit):\(destination)"]
    return try repository.withScratchFolder { scratch in
      // A remote opens every push by listing its refs. Only git's trace shows that list without another round trip.
      let trace = scratch / "trace"
      let result = try connection.run(arguments, setting: ["GIT_TRACE_PACKET": trace.string])
      let answer = PushAnswer(result, pushing: commit, to: name)
      if answer.isAccepted {
        let packets = try FileSystem().read(trace) ?? []
        return .accepted(branches: RemoteBranch.all(in: packets))
      }
      if result.timedOut { throw RemoteFailure.timedOut }
      return .unconfirmed(reason: answer.reason, mayBeContention: answer.mayBeContention)
    }
  }

  /// A remote with several URLs is pushed to at one only: the one that it is fetched from, if that is among them.
  private var pushTarget: String {
    let urls = connection.pushURLs
    guard urls.count > 1 else { return remote }
    if let fetchURL = connection.fetchURLs.first, urls.contains(fetchURL) { return fetchURL }
    return urls[0]
  }
}
