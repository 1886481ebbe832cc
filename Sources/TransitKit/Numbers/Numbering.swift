import Git
import Platform
import TransitStore

/// The outcome of giving provisional tasks their numbers.
struct Promotion {
  /// The tasks that had no number and now have one, in creation order.
  var numbered: [TransitTask] = []
  /// Why some are still provisional.
  var obstacle: CounterObstacle?
}

/// Gives provisional tasks their numbers.
struct Numbering {
  /// Which files a promotion may write to.
  enum Mode {
    /// None, for hooks that must leave the work tree clean. Files without an id are passed over.
    case withoutWriting
    /// Ids are stored in these files only, and numbers in none.
    case identifying(Set<String>)
    /// Ids and numbers are stored in every provisional task's file.
    case storing

    fileprivate func mayStoreID(in path: String) -> Bool {
      switch self {
      case .withoutWriting: false
      case .identifying(let paths): paths.contains(path)
      case .storing: true
      }
    }
  }

  /// What `add` knows from a moment ago, so that it need not look at every file and the index again.
  struct RecentAddition {
    let task: TransitTask
    /// Both from before its file was made.
    let snapshot: Snapshot
    let index: FileStatus.Fingerprint?
  }

  private(set) var pipeline: WritePipeline
  private(set) var counter: Counter

  var identities: IdentityWriter { IdentityWriter(pipeline: pipeline, repository: counter.repository) }

  /// The same, which throws `Overtaken` instead of writing once HEAD has left `position`.
  func pinned(to position: HeadPosition) -> Numbering {
    Numbering(pipeline: pipeline.pinned(to: position), counter: counter)
  }

  /// The same for a user who is waiting for the remote. It is then tried even if it timed out a moment ago.
  func askedFor(mayPrompt: Bool = false) -> Numbering {
    var copy = self
    copy.counter.isAskedFor = true
    copy.counter.mayPrompt = mayPrompt
    return copy
  }

  /// Gets numbers for all provisional tasks, in creation order and in one step.
  ///
  /// The network is used only if there is such a task, and never under the store's lock.
  func promote(_ mode: Mode, identitiesFrom revision: String = "HEAD", after addition: RecentAddition? = nil) throws
    -> Promotion
  {
    func needsID(_ entry: Snapshot.Entry) -> Bool {
      entry.awaitsNumber && !entry.hasStoredID && mode.mayStoreID(in: entry.task.path)
    }
    var addition = addition
    var snapshot = try addition?.snapshot ?? pipeline.lockedSnapshot(identitiesFrom: revision)
    if snapshot.examined.contains(where: needsID) {
      try identities.store(identitiesFrom: revision, where: needsID)
      // This snapshot has the added task too.
      snapshot = try pipeline.lockedSnapshot()
      addition = nil
    }
    var waiting = snapshot.examined.filter { $0.awaitsNumber && $0.hasStoredID }.map(\.task)
    if let addition { waiting.append(addition.task) }
    guard !waiting.isEmpty else { return Promotion() }

    var promotion = try allocate(for: waiting.sorted(by: TransitTask.creationOrder), beside: snapshot.numbersInFiles)
    if case .storing = mode, !promotion.numbered.isEmpty {
      let ids = Set(promotion.numbered.map(\.id))
      let stored = try identities.store(after: waiting.count == 1 ? addition : nil) { ids.contains($0.task.id) }
      promotion.numbered = stored.sorted(by: TransitTask.creationOrder)
    }
    return promotion
  }

  /// Promotes, and mentions a failure only if it is news: a timeout or a first refusal, but not being offline.
  func promoteInHook(_ mode: Mode, identitiesFrom revision: String = "HEAD") throws -> [TransitTask] {
    let promotion = try promote(mode, identitiesFrom: revision)
    if let obstacle = promotion.obstacle, obstacle.isNews {
      counter.context.warn("Some tasks are still provisional. \(obstacle)")
    }
    return promotion.numbered
  }

  private func allocate(for tasks: [TransitTask], beside stated: [Allocation]) throws -> Promotion {
    var promotion = Promotion(obstacle: try counter.allocate(NumberRequest(tasks: tasks.map(\.id), stated: stated)))
    let allocations = try counter.knownAllocations()
    for var task in tasks {
      task.number = allocations.number(of: task.id)
      if task.number != nil { promotion.numbered.append(task) }
    }
    return promotion
  }
}
