import Git
import TransitStore

/// Mends wrong numbers.
///
/// A task that shares its number or has a mistyped one gets a new one, and a file that states another number than the
/// counter's gets the counter's. The old number is kept in the metadata.
struct NumberRepair {
  struct Outcome {
    var changes: [TaskChange] = []
    /// Why some numbers are still wrong.
    var obstacle: CounterObstacle?
  }

  let numbering: Numbering

  private var counter: Counter { numbering.counter }
  private var pipeline: WritePipeline { numbering.pipeline }

  func run() throws -> Outcome {
    guard try pipeline.loader.load().examined.contains(where: \.statesWrongNumber) else { return Outcome() }
    // The chain has a say in who keeps a shared number, so it has to be current.
    if let obstacle = try counter.fetch() { return Outcome(obstacle: obstacle) }
    try numbering.identities.store { $0.task.hasProblem(with: .displayId) && $0.statedNumber != nil && !$0.hasStoredID }

    let obstacle = try counter.allocate(request(for: pipeline.loader.load()))
    return Outcome(changes: try storeNumbers(from: counter.knownAllocations()), obstacle: obstacle)
  }

  private func request(for snapshot: Snapshot) throws -> NumberRequest {
    var request = NumberRequest()
    var losers = snapshot.examined.filter(\.statesWrongNumber).map(\.task)
    if case .remote(let remote) = try counter.authority() {
      for (number, sharers) in try sharersByNumber(in: snapshot) {
        guard let keeper = try firstPublished(of: sharers, on: remote) else { continue }
        request.prevailing.append(Allocation(number: number, task: keeper.id))
        let sharerIDs = Set(sharers.map(\.id))
        losers.removeAll { sharerIDs.contains($0.id) }
        losers += sharers.filter { $0.id != keeper.id }
      }
    }
    request.tasks = losers.sorted(by: TransitTask.creationOrder).map(\.id)
    let loserIDs = Set(request.tasks)
    request.stated = snapshot.numbersInFiles.filter { !loserIDs.contains($0.task) }
    return request
  }

  /// The tasks of each number that several have a right to.
  private func sharersByNumber(in snapshot: Snapshot) throws -> [Int: [TransitTask]] {
    let allocations = try counter.knownAllocations()
    var holders: [Int: [TransitTask]] = [:]
    for task in snapshot.examined.map(\.task) {
      guard let number = task.number else { continue }
      // A task that the chain knows under another number has only been mistyped, and goes back to that.
      let allocated = allocations.number(of: task.id)
      if allocated == nil || allocated == number { holders[number, default: []].append(task) }
    }
    return holders.filter { $0.value.count > 1 }
  }

  /// The task that is known to have reached the remote before all the others.
  private func firstPublished(of tasks: [TransitTask], on remote: String) throws -> TransitTask? {
    let published = try tasks.compactMap { task in
      try Publication(of: task.path, on: remote, in: counter.repository).map { (task: task, publication: $0) }
    }
    for candidate in published {
      let others = published.filter { $0.task.id != candidate.task.id }
      if try others.allSatisfy({ try candidate.publication.precedes($0.publication) }) { return candidate.task }
    }
    return nil
  }

  private func storeNumbers(from allocations: Allocations) throws -> [TaskChange] {
    try pipeline.performWithoutCommit { transaction in
      var changes: [TaskChange] = []
      for entry in transaction.snapshot.examined where entry.statesWrongNumber {
        guard let old = entry.statedNumber, let new = allocations.number(of: entry.task.id), new != old else {
          continue
        }
        let file = try transaction.stamped(entry).changing { values in
          values.number = new
          values.metadata[MetadataKey.formerNumber] = TaskNumber.label(old)
        }
        var before = entry.task
        before.number = old
        let after = transaction.write(try file.touched(at: transaction.now), over: entry)
        changes.append(TaskChange(before: before, after: after))
      }
      return changes
    }
  }
}

extension Snapshot.Entry {
  /// Whether the file has a number that is another task's, a slip of the keyboard, or not the one that the counter gave.
  fileprivate var statesWrongNumber: Bool {
    guard file.document.isWritable, statedNumber != nil, file.foreignID == nil else { return false }
    return needsNewNumber || statedNumber != task.number
  }
}
