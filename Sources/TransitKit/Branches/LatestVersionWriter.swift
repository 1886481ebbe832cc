import Platform

/// Changes tasks where their latest version is: in the work tree that has it, or else here after taking it.
struct LatestVersionWriter {
  let overviews: OverviewLoader
  let taker: Taker
  /// The mover of this checkout, or of the work tree at a path.
  let mover: (FilePath?) throws -> TaskMover

  /// The work tree to change a task in. A tracker on its own branch never writes to one of the code's.
  private func workTree(of task: TransitTask) -> String? {
    overviews.finder.survey.settings.repositories.trackerBranch == nil ? task.shownVersion?.workTree : nil
  }

  /// Nothing is changed unless `edit` has a change for every task.
  ///
  /// - Parameter edit: Gives the change to a task, or throws if it may not have it.
  func move(
    _ tasks: [TransitTask], in overview: Overview, comment: String? = nil, edit: (TransitTask) throws -> TaskEdit
  ) throws -> [TaskChange] {
    for task in tasks { _ = try edit(task) }
    var changes: [UniqueID: TaskChange] = [:]
    let groups = Dictionary(grouping: tasks, by: workTree)
    for (workTree, group) in groups.sorted(by: { ($0.key ?? "") < ($1.key ?? "") }) {
      for task in group where workTree == nil && task.presence != .here {
        _ = try taker.take(overview.versions[task.id]?.first, of: task, in: overview)
      }
      let moved = try mover(workTree.map { FilePath($0) }).move(
        group.map(\.id.description), comment: comment, edit: edit)
      for (task, var change) in zip(group, moved) {
        change.source = task.shownVersion
        change.isInOtherWorkTree = workTree != nil
        changes[task.id] = change
      }
    }
    return tasks.compactMap { changes[$0.id] }
  }
}
