import Git
import TransitStore

/// The outcome of mending wrong numbers.
struct Renumbering {
  var changes: [TaskChange] = []
  /// The files that were written.
  var paths: [String] = []
  /// Why some numbers are still wrong.
  var obstacle: ClaimObstacle?
}

extension Tracker {
  /// Gives a new number to each task that shares one or has a mistyped one, and puts the counter's number in files
  /// that state another. The old number is kept in the metadata.
  func repairNumbers(using counter: Counter) throws -> Renumbering {
    guard try snapshot().examined.contains(where: \.statesWrongNumber) else { return Renumbering() }
    // The chain has a say in who keeps a shared number, so it has to be current.
    if let obstacle = try counter.fetch() { return Renumbering(obstacle: obstacle) }
    try storeIdentities {
      $0.task.problems.contains { $0.field == .displayId } && $0.statedNumber != nil && !$0.hasStoredID
    }

    let snapshot = try snapshot()
    var losers = snapshot.examined.filter(\.statesWrongNumber).map(\.task)
    var request = NumberRequest()
    if case .remote(let remote) = try counter.authority() {
      let claims = try counter.knownClaims(consultingRef: false)
      for (keeper, others) in try firstPublishedOfSharers(in: snapshot, claims: claims, on: remote) {
        request.prevailing.append(keeper)
        let sharers = Set(others.map(\.id) + [keeper.task])
        losers = losers.filter { !sharers.contains($0.id) } + others
      }
    }
    request.tasks = losers.sorted(by: TransitTask.creationOrder).map(\.id)
    let loserIDs = Set(request.tasks)
    request.stated = snapshot.statedClaims.filter { !loserIDs.contains($0.task) }
    let obstacle = try counter.claim(request)

    let claims = try counter.knownClaims(consultingRef: false)
    let result = try transact(.automatic) { transaction in
      try transaction.snapshot.examined.filter(\.statesWrongNumber).compactMap { entry -> TaskChange? in
        guard let old = entry.statedNumber, let new = claims.number(of: entry.task.id), new != old else { return nil }
        let file = try transaction.stamped(entry).changing { values in
          values.number = new
          values.metadata[TransitTask.formerNumberKey] = TaskNumber.label(old)
        }
        var before = entry.task
        before.number = old
        return TaskChange(before: before, after: transaction.write(try file.touched(at: transaction.now), over: entry))
      }
    }
    return Renumbering(changes: result.value, paths: result.change.paths, obstacle: obstacle)
  }

  /// For each number that several tasks share, the one that is known to have reached the remote before all the others.
  private func firstPublishedOfSharers(in snapshot: Snapshot, claims: Claims, on remote: String) throws
    -> [(keeper: Claim, others: [TransitTask])]
  {
    // A task that the chain knows under another number has only been mistyped, and goes back to that.
    let contenders = snapshot.examined.filter { entry in
      entry.task.number != nil && claims.number(of: entry.task.id) ?? entry.task.number == entry.task.number
    }
    return try Dictionary(grouping: contenders.map(\.task), by: \.number).compactMap { number, sharers in
      guard let number, sharers.count > 1, let first = try firstPublished(of: sharers, on: remote) else { return nil }
      return (Claim(number: number, task: first.id), sharers.filter { $0.id != first.id })
    }
  }

  private func firstPublished(of tasks: [TransitTask], on remote: String) throws -> TransitTask? {
    let published = try tasks.compactMap { task in
      try Publication(of: task.path, on: remote, in: repository).map { (task: task, publication: $0) }
    }
    return try published.first { candidate in
      try published.allSatisfy { try $0.task.id == candidate.task.id || candidate.publication.precedes($0.publication) }
    }?.task
  }
}

extension Snapshot.Entry {
  /// Whether the file has a number that is another task's, a slip of the keyboard, or not the one that the counter gave.
  fileprivate var statesWrongNumber: Bool {
    guard file.document.isWritable, statedNumber != nil, file.foreignID == nil else { return false }
    return needsNewNumber || statedNumber != task.number
  }
}
