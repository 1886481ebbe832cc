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
    let (result, branches) = try connection.pushQuietly(["\(commit):\(destination)"])
    let answer = PushAnswer(result, for: name)
    if answer.isAccepted { return .accepted(branches: branches) }
    if result.timedOut { throw RemoteFailure.timedOut }
    return .unconfirmed(reason: answer.reason, mayBeContention: answer.mayBeContention)
  }
}
