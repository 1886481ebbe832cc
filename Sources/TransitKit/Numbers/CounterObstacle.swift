import Git

/// Why the counter gave no numbers. None is a failure: the tasks stay provisional until the next try.
enum CounterObstacle: Error, Equatable, CustomStringConvertible {
  case offline
  case syncOff
  /// A recent request timed out.
  case paused(remote: String)
  case timedOut(remote: String)
  case unreachable(remote: String, reason: String)
  /// `isRepeat` is true if the last request was refused too, so that the user has been told.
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

  /// Whether a hook should mention it. Being offline is too ordinary for that, and a refusal is told only once.
  var isNews: Bool {
    switch self {
    case .timedOut, .refused(_, isRepeat: false), .failed, .contended: true
    case .offline, .syncOff, .paused, .unreachable, .refused(_, isRepeat: true): false
    }
  }

  var description: String {
    switch self {
    case .offline: "You asked to stay offline."
    case .syncOff: "transit.sync is off, so the remote was not asked for a number."
    case .paused(let remote):
      "The remote \(remote) timed out a moment ago, so only `transit sync` tries it for five minutes."
    case .timedOut(let remote): "The remote \(remote) timed out."
    case .unreachable(let remote, let reason):
      "The remote \(remote) could not be reached: \(reason)\(reason.hasSuffix(".") ? "" : ".")"
    case .refused(let refusal, _): "\(refusal.cause) \(refusal.fix)"
    case .contended: "Other requests for numbers kept getting in first until transit.timeout ran out."
    case .failed(let reason): reason
    }
  }
}
