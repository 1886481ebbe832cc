import UnicodeText

/// Who is working on a task now. It is kept in a git ref, and not in the task's file.
public struct Claim: Equatable, Sendable {
  public enum State: String, Sendable {
    case held
    /// Its time has run out, so anyone may take the task.
    case expired
    /// The holder has finished or handed the task to a person. Such a claim does not expire.
    case handedOver = "handed-over"
  }

  public let state: State
  /// False while the claim holds only within this clone, because the remote has not accepted it.
  public let isConfirmed: Bool
  /// Whether the holder is whoever is asking.
  package let isMine: Bool
  package let lease: Lease

  public var actor: String { lease.holder.actor }
  /// The branch that the work is on. Nil if the holder's HEAD was detached.
  public var branch: String? { lease.branch }
  public var since: Timestamp { lease.since }
  /// When the claim expires. Nil once it is handed over.
  public var until: Timestamp? { state == .handedOver ? nil : lease.until }

  /// Whether it keeps others from taking the task.
  package var stands: Bool { state != .expired }

  /// `ann on T-42-fix-login`.
  package var whoAndWhere: String { actor.on(branch) }

  /// The end of a sentence that starts with the task.
  package func predicate(in zone: Zone) -> String {
    guard let until else { return "was handed over by \(whoAndWhere)" }
    return "is claimed by \(whoAndWhere) until \(until.dateAndTime(in: zone))"
  }
}

/// Who had a task that is free again.
package struct EarlierWork: Equatable, Sendable {
  package enum Ending: String, Sendable {
    case expired, rejected
  }

  package let ending: Ending
  package let actor: String
  package let branch: String?

  package var whoAndWhere: String { actor.on(branch) }
}

extension String {
  fileprivate func on(_ branch: String?) -> String { branch.map { "\(self) on \($0)" } ?? self }
}

extension TransitTask {
  /// Who is working on the task, as far as this clone has heard.
  public var claim: Claim? {
    guard let claim = storedClaim.value, claim.lease.phase != .rejected, !claim.lease.isAnswered(by: self) else {
      return nil
    }
    return claim
  }

  /// Whether a person has sent the task back, and its status has not changed since.
  package var isRejected: Bool {
    guard status == .inProgress || status == .spec else { return false }
    return metadata[MetadataKey.rejected] != nil
  }

  /// Nil unless the task's claim has expired or its handoff was rejected.
  package var earlierWork: EarlierWork? {
    if let claim {
      return claim.stands ? nil : EarlierWork(ending: .expired, actor: claim.actor, branch: claim.branch)
    }
    if let lease = storedClaim.value?.lease, lease.phase == .rejected, !lease.isOutdated(by: self) {
      return EarlierWork(ending: .rejected, actor: lease.holder.actor, branch: lease.branch)
    }
    guard isRejected, let actor = metadata[MetadataKey.rejected] else { return nil }
    return EarlierWork(ending: .rejected, actor: actor, branch: metadata[MetadataKey.rejectedBranch])
  }
}

extension TransitTask {
  /// When the task's claim, its file or its comments last changed.
  package func lastSign(with comments: [TaskComment]) -> Timestamp? {
    ([modificationDate, claim?.lease.updated, shownVersion?.date] + comments.map(\.date)).compactMap(\.self).max()
  }

  /// The status in which the task was handed over. A claim can know that before this clone has the version.
  package var handoffStatus: Status? {
    if isOpen, let claim, !claim.lease.isHandedOver(in: self) {
      // This version is from before the claim, or from before its handoff.
      return claim.state == .handedOver ? claim.lease.standing.status : nil
    }
    return awaitsMerge || (waitsForPerson && earlierWork?.ending != .rejected) ? status : nil
  }

  /// Whether the task is open, and assigned to this actor or claimed by whoever is asking.
  package func isOwn(of actor: String?) -> Bool {
    isOpen && (claim?.isMine == true || (actor != nil && self[.assignee]?.itemKey == actor?.itemKey))
  }

  /// The branch whose merge will close the task, under `close: merged`.
  package var branchAwaitingMerge: String? {
    metadata[MetadataKey.closingBase] == nil ? nil : metadata[MetadataKey.branch]
  }
}
