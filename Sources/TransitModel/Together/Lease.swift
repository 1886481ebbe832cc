/// An actor in one work tree of one clone.
package struct Holder: Hashable, Sendable {
  package let actor: String
  /// A random id, which the work tree gets when it first claims.
  package let workTree: String

  package init(actor: String, workTree: String) {
    self.actor = actor
    self.workTree = workTree
  }
}

/// What a claim's ref records. A `Claim` is how that reads to one person at one moment.
package struct Lease: Equatable, Sendable {
  package enum Phase: String, Sendable {
    case held
    case handedOver = "handed-over"
    /// A person has sent the work back. The claim is over, and the ref only says who had the task.
    case rejected
    /// The claim is over, and the ref is still to be deleted on the remote.
    case released
  }

  /// A task's status, and when it got that.
  package struct Standing: Equatable, Sendable {
    package let status: Status?
    package let date: Timestamp

    package init(status: Status?, date: Timestamp) {
      self.status = status
      self.date = date
    }

    package init(of task: TransitTask) {
      self.init(status: task.status, date: task.lastStatusChangeDate ?? Timestamp(seconds: 0))
    }
  }

  /// What to call the task in a message.
  package var label: String
  package var phase = Phase.held
  package var holder: Holder
  package var branch: String?
  package var since: Timestamp
  /// When the lease was last written.
  package var updated: Timestamp
  package var until: Timestamp
  /// How long it lasts from each renewal.
  package var seconds: Int
  /// The task as the lease last heard of it.
  package var standing: Standing
  /// The task as it was before it was claimed, which is how it is given back.
  package var before: Standing
  package var wasApproved: Bool

  /// A claim that has seen no change for this long is removed.
  package static let retentionDays = 30
}

extension Lease {
  /// A new claim on a task that is about to get `status`.
  ///
  /// - Parameter earlier: The lease that it takes the place of, which knows how the task was before anyone started it.
  package init(
    on task: TransitTask, by holder: Holder, branch: String?, status: Status, seconds: Int, at now: Timestamp,
    replacing earlier: Lease?
  ) {
    let continued = earlier?.phase == .held ? earlier : nil
    let current = Standing(of: task)
    self.init(
      label: task.label, holder: holder, branch: branch, since: now, updated: now, until: now.adding(seconds: seconds),
      seconds: seconds, standing: Standing(status: status, date: task.status == status ? current.date : now),
      before: continued?.before ?? current, wasApproved: continued?.wasApproved ?? task.isApproved)
    if let continued, continued.holder == holder, now < continued.until { since = continued.since }
  }

  /// Nil if the lease is released.
  package func claim(at now: Timestamp, isConfirmed: Bool, isMine: Bool) -> Claim? {
    guard phase != .released else { return nil }
    let state: Claim.State = phase == .handedOver ? .handedOver : stands(at: now) ? .held : .expired
    return Claim(state: state, isConfirmed: isConfirmed, isMine: isMine, lease: self)
  }

  /// Whether it keeps others from taking the task.
  package func stands(at now: Timestamp) -> Bool { phase == .handedOver || (phase == .held && now < until) }

  /// Whether the two are stages of one claim.
  package func isSameClaim(as other: Lease) -> Bool { holder == other.holder && since == other.since }

  /// The same claim, come to an end.
  package func ended(as phase: Phase, at now: Timestamp) -> Lease {
    var ended = self
    ended.phase = phase
    ended.updated = now
    return ended
  }

  // MARK: Following the holder's work

  /// Whether this version of the task has a status that the lease has not heard of. An older version has not.
  package func isBehind(_ task: TransitTask) -> Bool {
    task.status != standing.status && Standing(of: task).date >= standing.date
  }

  /// Whether this version of the task is the holder's handoff, or a later one. A hand edit can be ahead of the lease.
  package func isHandedOver(in task: TransitTask) -> Bool {
    guard phase == .handedOver else { return task.waitsForPerson && isBehind(task) }
    return task.status == standing.status || isBehind(task)
  }

  /// The lease after its holder has written or committed. Nil if nothing has changed that others need to hear.
  ///
  /// - Parameters:
  ///   - moved: The task, if the holder has changed its status.
  ///   - branch: Where the work is now.
  package func afterWork(moving moved: TransitTask?, on branch: String?, at now: Timestamp) -> Lease? {
    var next = self
    if let moved {
      next.standing = Standing(of: moved)
      if moved.waitsForPerson || !moved.isOpen {
        next.phase = .handedOver
      } else if phase == .handedOver {
        next.phase = .held
      }
    }
    guard next.phase == .held || next.phase == .handedOver else { return nil }
    next.branch = branch
    let isHalfOver = now >= until.adding(seconds: -seconds / 2)
    if next.phase == .held, isHalfOver { next.until = now.adding(seconds: seconds) }

    let handsOverAnew = next.phase == .handedOver && next.standing != standing
    guard handsOverAnew || next.phase != phase || next.branch != self.branch || next.until != until else { return nil }
    next.updated = now
    return next
  }

  // MARK: Coming to an end

  /// Whether a person has approved or rejected what was handed over. Their clone may not have known of the claim.
  func isAnswered(by task: TransitTask) -> Bool {
    guard phase == .handedOver else { return false }
    if task.isApproved, let approval = task.approvalDate { return approval >= standing.date }
    return task.isRejected && Standing(of: task).date >= standing.date
  }

  /// Whether the task's status has changed since the lease last heard of it.
  func isOutdated(by task: TransitTask) -> Bool { Standing(of: task).date > standing.date }

  /// Whether someone else has finished the task or handed it over since it was claimed.
  ///
  /// - Parameter merged: The task on the default branch.
  package func isOvertaken(by merged: Standing) -> Bool {
    guard phase == .held, let status = merged.status, status.isTerminal || status.isHandoff else { return false }
    return merged.date > before.date
  }

  /// Whether the ref can go.
  ///
  /// - Parameter merged: The task on the default branch, if that has it.
  package func isSpent(given merged: Standing?, at now: Timestamp) -> Bool {
    let lastCounted = phase == .held ? until : updated
    if now >= lastCounted.adding(seconds: Self.retentionDays * 86_400) { return true }
    guard let merged else { return false }
    // A task that was reopened on a branch is still closed on the default one.
    if merged.status?.isTerminal == true, merged.date >= before.date { return true }
    guard phase != .held else { return false }
    return merged.status == standing.status ? merged.date >= standing.date : merged.date > standing.date
  }
}
