import Platform

/// Reads a checkout and the other branches side by side.
struct OverviewLoader: Sendable {
  let loader: SnapshotLoader
  private(set) var finder: ElsewhereFinder

  /// The same loader for only the branch of this name, however old. Nil leaves it as it is.
  func narrowed(to branch: String?) -> OverviewLoader {
    var narrowed = self
    narrowed.finder.survey.name = branch
    return narrowed
  }

  func everywhere() throws -> Overview { try load { _ in nil } }

  /// An overview that is sure to be complete only for the tasks that these references name.
  func load(for references: [String]) throws -> Overview {
    try load { snapshot in
      // A task that is not here could be anywhere, and so could one in a range.
      let hasRange = references.contains { TaskNumber.range($0) != nil }
      return hasRange ? nil : try? snapshot.findAll(references).map(\.task)
    }
  }

  /// The same failure with the branch in its hint, if it is about a task that exists only elsewhere.
  func explaining(_ error: any Error) -> any Error {
    guard let reference = (error as? TransitError)?.unknownReference else { return error }
    guard let task = (try? everywhere())?.onlyElsewhere(namedBy: reference) else { return error }
    return TransitError(onlyElsewhere: task)
  }

  private func load(concerning tasks: (Snapshot) -> [TransitTask]?) throws -> Overview {
    let (own, branches) = Cores.both {
      try loader.load()
    } and: { [finder] in
      try finder.survey.branches()
    }
    let snapshot = try own.get()
    let elsewhere = finder.unlessFailing { try finder.find(on: branches.get(), concerning: tasks(snapshot)) }
    return Overview(snapshot, elsewhere: elsewhere, zone: loader.zone)
  }
}

extension TransitError {
  /// The refusal to take a task that is only elsewhere for one that is here.
  init(onlyElsewhere task: TransitTask) {
    self.init(
      .taskNotFound, "\(task.label) is not in this checkout, but \(task.shownVersion?.place.phrase ?? "elsewhere").",
      fix:
        "Read it with `transit show \(task.label) --all-branches`, or copy it here with `transit take \(task.label)`.")
  }
}
