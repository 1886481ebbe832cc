import Git

/// Why numbers could not be claimed. None is a failure: the tasks stay provisional until the next try.
enum ClaimObstacle: Error, Equatable, CustomStringConvertible {
  case offline
  case syncOff
  /// A recent claim timed out.
  case paused(remote: String)
  case timedOut(remote: String)
  case unreachable(remote: String, reason: String)
  case refused(remote: String, reason: String)
  /// Others kept winning the race until time ran out.
  case contended
  case failed(String)

  init(_ failure: RemoteRef.Failure, remote: String) {
    self =
      if case .unreachable(let reason) = failure { .unreachable(remote: remote, reason: reason) } else {
        .timedOut(remote: remote)
      }
  }

  var description: String {
    switch self {
    case .offline: "You asked to stay offline."
    case .syncOff: "transit.sync is off, so the remote was not asked for a number."
    case .paused(let remote):
      "The remote \(remote) timed out a moment ago, so only `transit sync` tries it for five minutes."
    case .timedOut(let remote): "The remote \(remote) timed out."
    case .unreachable(let remote, let reason): "The remote \(remote) could not be reached: \(reason)"
    case .refused(let remote, let reason): "The remote \(remote) refused \(Counter.ref): \(reason)"
    case .contended: "Other claims kept getting in first until transit.timeout ran out."
    case .failed(let reason): reason
    }
  }
}
