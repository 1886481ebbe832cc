/// Working beside others: what other branches have, and who has claimed what.
extension Tracker {
  /// The tasks that a query picks among those of every recent branch and every work tree. It never fetches.
  ///
  /// Each task is its latest version, and its `elsewhere` says where that is.
  public func tasksOnAllBranches(matching query: TaskQuery = TaskQuery()) throws(TransitError) -> [TransitTask] {
    try wrappingErrors { try reader.onAllBranches.listing(of: query).tasks }
  }

  /// Copies a task's latest version, and the comments that this checkout lacks, from where they are.
  ///
  /// - Parameter branch: Takes this branch's version instead, even if it is not the latest.
  @discardableResult
  public func take(_ reference: String, from branch: String? = nil) throws(TransitError) -> TakenTask {
    try wrappingErrors { try taker.take(requireOne(reference), from: branch) }
  }

  /// Claims a task and starts it. Of several who try at once, in any clones, one succeeds.
  ///
  /// The others get an error whose `claim` says who has the task.
  @discardableResult
  public func claim(_ reference: String, _ options: ClaimOptions = ClaimOptions()) throws(TransitError) -> ClaimedTask {
    try wrappingErrors { try claimer.claim([requireOne(reference)], options)[0] }
  }

  /// Claims the best task that passes the query's filters, and after a lost race the next best. Nil if none is ready.
  public func claimNext(among query: TaskQuery = TaskQuery(), _ options: ClaimOptions = ClaimOptions())
    throws(TransitError) -> ClaimedTask?
  {
    try wrappingErrors { try claimNext(among: query, onlyApproved: false, options).claimed }
  }

  /// Ends a claim, and gives the task the status that it had before.
  ///
  /// - Parameter isForced: Ends it even if someone else holds it.
  @discardableResult
  public func release(_ reference: String, isForced: Bool = false) throws(TransitError) -> TaskChange {
    try wrappingErrors { try handoffs.release([requireOne(reference)], isForced: isForced)[0] }
  }

  /// The same tracker for someone who means to change a task's status although their claim on it was taken over.
  public func overridingClaims(_ overrides: Bool = true) -> Tracker {
    var context = context
    context.overridesClaims = overrides
    return Tracker(repositories, context: context)
  }

  /// Claims all of the tasks or none.
  package func claim(all references: [String]) throws -> [ClaimedTask] { try claimer.claim(references, ClaimOptions()) }

  package func release(all references: [String]) throws -> [TaskChange] {
    try handoffs.release(references, isForced: false)
  }

  /// - Returns: The task, or else nil and what stands in the way.
  package func claimNext(among query: TaskQuery, onlyApproved: Bool, _ options: ClaimOptions) throws
    -> (claimed: ClaimedTask?, next: NextTasks)
  {
    try claimer.claimNext(among: query, onlyApproved: onlyApproved, options)
  }
}
