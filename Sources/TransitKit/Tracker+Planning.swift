/// Deciding what to do next. Priorities, assignees, parents and blockers are fields, and are set with `edit`.
extension Tracker {
  /// The same tracker for someone else than git's user, such as an agent. That name is who `me` stands for, decides
  /// which assigned tasks `next` offers, and signs comments.
  public func acting(as name: String) -> Tracker {
    var context = context
    context.namedActor = name
    return Tracker(repositories, context: context)
  }

  /// The tasks that could be started now, the best first, among those that pass the query's filters.
  ///
  /// Other branches and claims are looked at too. The query's limit counts, and its order does not.
  public func next(among query: TaskQuery = TaskQuery(), onlyApproved: Bool = false) throws(TransitError)
    -> [TransitTask]
  {
    try wrappingErrors { try reader.next(among: query, onlyApproved: onlyApproved).tasks }
  }

  /// Adds several tasks, all or none, and gets their numbers in one step.
  ///
  /// A draft may name another as its parent or its blocker by that one's `key`.
  @discardableResult
  public func add(all drafts: [TaskDraft]) throws(TransitError) -> [AddedTask] {
    try wrappingErrors { try batchAdder.add(drafts) }
  }

  /// Makes one edit to several tasks, as one change. A reference may also be a range of numbers, such as `3..9`.
  @discardableResult
  public func edit(all references: [String], _ edit: TaskEdit) throws(TransitError) -> [TaskChange] {
    try wrappingErrors { try editor.edit(references, edit) }
  }

  /// Marks tasks that are not yet started as ready to build. They then no longer wait for a person.
  @discardableResult
  public func approve(_ references: [String]) throws(TransitError) -> [TaskChange] {
    try wrappingErrors { try handoffs.approve(references) }
  }

  /// Sends a handoff back with a comment: to `spec`, or from `readyForReview` to `inProgress`.
  @discardableResult
  public func reject(_ reference: String, comment: String) throws(TransitError) -> TaskChange {
    try wrappingErrors { try handoffs.reject([requireOne(reference)], comment: comment)[0] }
  }

  /// The same for several tasks, as one change.
  package func reject(all references: [String], comment: String) throws -> [TaskChange] {
    try handoffs.reject(references, comment: comment)
  }

  /// Adds the same comment to several tasks, as one change.
  package func comment(onAll references: [String], text: String) throws {
    if references.count == 1 {
      try comment(on: references[0], text: text)
    } else {
      try commentWriter.add(text, onAll: references)
    }
  }

  /// Each milestone that has a file, and each other name that a task uses. Those that are open and due soon come first.
  public func milestones() throws(TransitError) -> [MilestoneProgress] {
    try wrappingErrors { try reader.milestones().all }
  }

  @discardableResult
  public func addMilestone(_ values: MilestoneEdit) throws(TransitError) -> MilestoneProgress {
    try wrappingErrors { try milestoneEditor.add(values) }
  }

  /// Changes a milestone. A new name goes to its tasks too. Closing it closes none of them.
  @discardableResult
  public func editMilestone(_ name: String, _ edit: MilestoneEdit) throws(TransitError) -> MilestoneProgress {
    try wrappingErrors { try milestoneEditor.edit(name, edit).after }
  }

  /// Returns the reference, unless it is a range.
  package func requireOne(_ reference: String) throws(TransitError) -> String {
    guard TaskNumber.range(reference) != nil else { return reference }
    throw TransitError(
      .taskNotFound, "\(reference) is a range, and this takes one task.", fix: "Name one, such as T-42.")
  }
}
