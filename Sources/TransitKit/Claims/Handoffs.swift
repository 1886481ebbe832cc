import UnicodeText

/// The ways in which a claim is ended: giving the task back, and a person's answer to a handoff.
///
/// Each acts on the task's latest version, wherever that is.
struct Handoffs {
  let writer: LatestVersionWriter
  let keeper: ClaimKeeper

  private var context: Context { keeper.identity.context }

  /// Marks tasks that are not yet started as ready to build.
  func approve(_ references: [String]) throws -> [TaskChange] {
    let (tasks, overview) = try answerableTasks(references)
    let changes = try writer.move(tasks, in: overview, edit: Self.approval)
    let claimed = tasks.filter { $0.claim != nil }.map(\.label)
    if !claimed.isEmpty, !keeper.refs.repository.configuration.remotes.isEmpty {
      context.warn(
        "Other clones can claim \(claimed.listedInBrief()) now, but see the approval only once it is pushed.")
    }
    return ending(claimsOn: tasks, after: changes) { lease, _ in lease.ended(as: .released, at: context.now) }
  }

  /// Sends handoffs back, with a comment that says why.
  func reject(_ references: [String], comment: String) throws -> [TaskChange] {
    try CommentSigner.check(comment)
    let (tasks, overview) = try answerableTasks(references)
    let changes = try writer.move(tasks, in: overview, comment: comment) { current in
      let handedOver = tasks.first { $0.id == current.id }
      let claim = handedOver?.claim
      let version = handedOver?.shownVersion
      var edit = try Self.rejection(of: current)
      edit.metadataToSet[MetadataKey.rejected] = claim?.actor ?? version?.author ?? Self.unknownActor
      edit.metadataToSet[MetadataKey.rejectedBranch] = claim?.branch ?? version?.branch
      return edit
    }
    return ending(claimsOn: tasks, after: changes) { lease, task in
      var rejected = lease.ended(as: .rejected, at: context.now)
      rejected.standing = Lease.Standing(of: task)
      return rejected
    }
  }

  /// Ends a claim, and gives the task the status that it had before.
  ///
  /// The claim goes last. If this is cut short, it is still there to be released again.
  func release(_ references: [String], isForced: Bool) throws -> [TaskChange] {
    if try keeper.refs.areInUse() || isForced { try keeper.takingTurn { try $0.fetch() } }
    let overview = try writer.overviews.load(for: references)
    let tasks = try references.map(overview.find)
    var edits: [UniqueID: TaskEdit] = [:]
    var endings: [UniqueID: Lease] = [:]
    for task in tasks {
      let lease = try releasableClaim(on: task, isForced: isForced).lease
      edits[task.id] = Self.restoration(of: task, from: lease)
      endings[task.id] = lease.ended(as: .released, at: context.now)
    }
    let moving = tasks.filter { edits[$0.id] != nil }
    let moved = moving.isEmpty ? [] : try writer.move(moving, in: overview) { edits[$0.id] ?? TaskEdit() }
    try end(endings)
    let claims = try keeper.known()
    return tasks.map { task in
      (moved.first { $0.after.id == task.id } ?? TaskChange(before: task, after: task)).with(claims)
    }
  }

  private static let unknownActor = "someone"

  // MARK: The edits

  private static func approval(of task: TransitTask) throws -> TaskEdit {
    guard task.status != .readyForReview else {
      throw TransitError(
        .invalidStatus, "\(task.label) is ready-for-review, and only a task that is not yet started can be approved.",
        fix: "To accept the work, run `transit done \(task.label)`.")
    }
    guard [.idea, .planning, .spec, .readyForImplementation].contains(task.status) else {
      throw TaskMover.refusal(of: task, "only a task that is not yet started can be approved")
    }
    var edit = TaskEdit(status: .readyForImplementation)
    edit.approves = !task.isApproved
    return edit
  }

  private static func rejection(of task: TransitTask) throws -> TaskEdit {
    guard task.status?.isHandoff == true else {
      throw TaskMover.refusal(of: task, "only a task that is ready for implementation or review can be sent back")
    }
    var edit = TaskEdit(status: task.status == .readyForReview ? .inProgress : .spec)
    edit.rejects = true
    return edit
  }

  /// Nil if the status stays: work that is handed over or closed is not undone.
  private static func restoration(of task: TransitTask, from lease: Lease) -> TaskEdit? {
    guard lease.phase == .held, task.isOpen, task.status?.isHandoff == false else { return nil }
    guard let status = lease.before.status, status != task.status else { return nil }
    var edit = TaskEdit(status: status)
    edit.approves = lease.wasApproved
    return edit
  }

  private func releasableClaim(on task: TransitTask, isForced: Bool) throws -> Claim {
    guard let claim = task.claim else {
      throw TransitError(
        .invalidInput, "\(task.label) is not claimed.",
        fix: "To change its status, run `transit move \(task.label) STATUS`.")
    }
    if claim.isMine || !claim.stands || isForced { return claim }
    throw TransitError(
      claim: claim, "\(task.label) \(claim.predicate(in: context.zone)).",
      fix: "Only its holder releases it. To do so all the same, add `--force`.")
  }

  // MARK: The claims

  /// The latest versions of tasks, with their claims as the remote has them now. Throws if one is not for answering.
  private func answerableTasks(_ references: [String]) throws -> (tasks: [TransitTask], overview: Overview) {
    var overview = try writer.overviews.load(for: references)
    // Work from another branch may be claimed in a clone that this one has not heard from yet.
    if try keeper.refs.areInUse() || overview.findAll(references).contains(where: { $0.presence != .here }) {
      try keeper.takingTurn { try $0.fetch() }
      overview = try writer.overviews.load(for: references)
    }
    let tasks = try overview.findAll(references)
    for task in tasks {
      guard let claim = task.claim, claim.stands, !claim.isMine, !claim.lease.isHandedOver(in: task) else { continue }
      let reason = claim.state == .held ? "" : ", but that version is not in this clone"
      throw TransitError(
        claim: claim, "\(task.label) \(claim.predicate(in: context.zone))\(reason).",
        fix:
          "Run `transit status --fetch` to see where it stands. `transit release \(task.label) --force` ends the claim."
      )
    }
    return (tasks, overview)
  }

  /// The answer stands even if a claim cannot be ended, since the task's file says as much.
  private func ending(
    claimsOn tasks: [TransitTask], after changes: [TaskChange], as ended: (Lease, TransitTask) -> Lease
  )
    -> [TaskChange]
  {
    var endings: [UniqueID: Lease] = [:]
    for (task, change) in zip(tasks, changes) { endings[task.id] = task.claim.map { ended($0.lease, change.after) } }
    do {
      try end(endings)
      let claims = try keeper.known()
      return changes.map { $0.with(claims) }
    } catch {
      context.warn("The claim was not ended. \(TransitError(wrapping: error))")
      return changes
    }
  }

  /// A claim that has made way for another meanwhile is left alone.
  private func end(_ endings: [UniqueID: Lease]) throws {
    guard !endings.isEmpty else { return }
    try keeper.takingTurn { session in
      let changes = endings.filter { task, ended in session.lease(on: task)?.isSameClaim(as: ended) == true }
      guard !changes.isEmpty else { return }
      let holder = try keeper.identity.current()
      try session.put(changes, as: changes.values.allSatisfy { $0.holder == holder } ? .change : .ending)
      try session.send()
      guard let obstacle = session.remote.obstacle else { return }
      context.warn("Other clones hear that the claim is over at the next sync or push. \(obstacle)")
    }
  }
}
