import Git

/// Why numbers could not be claimed. None is a failure: the tasks stay provisional until the next try.
enum ClaimObstacle: Error, Equatable, CustomStringConvertible {
  case offline
  case syncOff
  /// A recent claim timed out.
  case paused(remote: String)
  case timedOut(remote: String)
  case unreachable(remote: String, reason: String)
  /// `isRepeat` is true if the last claim was refused too, so that the user has been told.
  case refused(Refusal, isRepeat: Bool)
  /// Others kept winning the race until time ran out.
  case contended
  case failed(String)

  init(_ failure: RemoteFailure, remote: String) {
    switch failure {
    case .unreachable(let reason): self = .unreachable(remote: remote, reason: reason)
    case .timedOut: self = .timedOut(remote: remote)
    }
  }

  var isRepeatedRefusal: Bool {
    if case .refused(_, let isRepeat) = self { isRepeat } else { false }
  }

  var description: String {
    switch self {
    case .offline: "You asked to stay offline."
    case .syncOff: "transit.sync is off, so the remote was not asked for a number."
    case .paused(let remote):
      "The remote \(remote) timed out a moment ago, so only `transit sync` tries it for five minutes."
    case .timedOut(let remote): "The remote \(remote) timed out."
    case .unreachable(let remote, let reason): "The remote \(remote) could not be reached: \(reason)"
    case .refused(let refusal, _): "\(refusal.cause) \(refusal.fix)"
    case .contended: "Other claims kept getting in first until transit.timeout ran out."
    case .failed(let reason): reason
    }
  }
}
