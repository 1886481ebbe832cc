import Git
import Platform
import TransitStore

/// Gathers what this clone's other branches and work trees have. It never fetches.
struct ElsewhereFinder: Sendable {
  var survey: BranchSurvey
  let context: Context

  /// Past this many tasks, it is quicker to read everything than to look for each.
  private static let mostTasksToLookFor = 20

  /// Gives nil, with a warning, if the branches cannot be read. That must not keep anyone from this checkout's tasks.
  func unlessFailing<Value>(_ body: () throws -> Value) -> Value? {
    do {
      return try body()
    } catch {
      context.warn("Other branches were not looked at. \(TransitError(wrapping: error))")
      return nil
    }
  }

  /// - Parameter tasks: Only what concerns these is sure to be found. Nil finds everything.
  func find(on branches: [BranchSurvey.Branch], concerning tasks: [TransitTask]?) throws -> Elsewhere {
    let tasks = tasks.flatMap { $0.count <= Self.mostTasksToLookFor ? $0 : nil }
    do {
      return try gather(from: branches, concerning: tasks)
    } catch is RecordReader.Damaged {
      try BranchCache.discard(in: survey.store)
      return try gather(from: survey.branches(), concerning: tasks)
    }
  }

  private func gather(from branches: [BranchSurvey.Branch], concerning tasks: [TransitTask]?) throws -> Elsewhere {
    let words = tasks?.flatMap(BranchRecord.words)
    var elsewhere = Elsewhere(places: branches.map(\.source.place))
    for branch in branches {
      guard let record = branch.record else { continue }
      if record.coverage == .partial { elsewhere.unreadBranches.insert(branch.source.family) }
      guard words.map(record.mayConcern) != false else { continue }
      let contents = try record.contents()
      elsewhere.files += contents.files.map { Elsewhere.File(changed: $0, source: branch.source, isCommitted: true) }
      elsewhere.mentions += contents.mentions.map { TaskDetail.OnBranch(value: $0, place: branch.source.place) }
    }
    let workTrees = branches.map(\.source).filter { $0.workTree != nil }
    elsewhere.files += Cores.map(jobs: workTrees.count) { uncommittedFiles(in: workTrees[$0], concerning: tasks) }
      .joined()
    return elsewhere
  }

  /// A work tree that cannot be read affects no other.
  private func uncommittedFiles(in source: BranchSources.Source, concerning tasks: [TransitTask]?) -> [Elsewhere.File] {
    guard let workTree = source.workTree else { return [] }
    let changes = WorkTreeChanges(repository: workTree, head: source.tip, files: context.files)
    do {
      let files = try tasks.map { try changes.concerning($0, comparedWith: survey.store) } ?? changes.all()
      return files.map { Elsewhere.File(changed: $0, source: source, isCommitted: false) }
    } catch {
      context.warn("The work tree \(workTree.root) was not looked at. \(TransitError(wrapping: error).cause)")
      return []
    }
  }
}
