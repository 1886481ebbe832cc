import Git
import Platform
import TransitStore

/// What is asked of the counter.
struct NumberRequest {
  /// Each of these is to have a number. One that has one in the chain keeps it.
  var tasks: [UniqueID] = []
  /// Numbers that task files state, the most trusted first. Those that are free are recorded, and new ones lie above all.
  var stated: [Allocation] = []
  /// Numbers that are to be these tasks', even if the chain has given them to others.
  var prevailing: [Allocation] = []
}

/// One turn at the counter, during which no other process of this clone has one.
final class CounterSession {
  /// A commit that would extend the chain.
  struct Proposal {
    let commit: ObjectID
    /// The allocations that it adds. Nil if it states the whole chain anew.
    let added: [Allocation]?
    /// The numbers that it gives to tasks which had none.
    let issued: Set<Int>
  }

  let repository: Repository
  let store: Store
  private let objects: any ObjectStore
  private(set) var known: KnownAllocations
  private var onOwnBranches: [Allocation]?

  init(repository: Repository, store: Store) throws {
    self.repository = repository
    self.store = store
    objects = repository.openObjects()
    known = try KnownAllocations(of: store)
    try adoptLocalRef()
  }

  var branches: BranchNumbers { BranchNumbers(repository: repository, store: store) }

  /// The commit that meets a request, on top of the known chain. Nil if the chain lacks nothing.
  ///
  /// - Parameter isRebuilding: Whether the chain has gone missing, so that the tasks on this clone's branches count too.
  func propose(_ request: NumberRequest, isRebuilding: Bool) throws -> Proposal? {
    if isRebuilding, onOwnBranches == nil { onOwnBranches = try branches.onOwnBranches() }
    let inFiles = known.all.believable(among: request.stated + (onOwnBranches ?? []))
    let current = Allocations(known.chain)
    let corrections = request.prevailing.filter {
      current.owner(of: $0.number) != nil && current.number(of: $0.task) == nil
    }
    let corrected = Set(corrections.map(\.number))
    let base = corrections.isEmpty ? known.chain : corrections + known.chain.filter { !corrected.contains($0.number) }

    let existing = request.prevailing + known.strays + inFiles
    let added = Allocations(base).additions(numbering: request.tasks, keeping: existing)
    let issued = Set(added.map(\.number)).subtracting(existing.map(\.number))
    let currentTip = known.tip.map { [$0] } ?? []
    guard corrections.isEmpty else {
      // Readers follow first parents, and so see only the new statement. The second parent makes it a fast-forward.
      let statement = try write(base + added, parents: [])
      let commit = try write([], parents: [statement] + currentTip)
      return Proposal(commit: commit, added: nil, issued: issued)
    }
    guard !added.isEmpty else { return nil }
    return Proposal(commit: try write(added, parents: currentTip), added: added, issued: issued)
  }

  /// Takes a proposal for part of the chain, now that the counter has it.
  func accept(_ proposal: Proposal) throws {
    guard let added = proposal.added else { return try adopt(proposal.commit) }
    known.extend(with: added, to: proposal.commit)
  }

  /// Takes the chain that ends at `tip` for the truth.
  func adopt(_ tip: ObjectID?) throws { try known.adopt(tip, in: repository) }

  func adoptLocalRef() throws { try adopt(objects.target(of: Counter.ref)) }

  /// Notes numbers that are in use, so that the next commit records those which the chain lacks.
  func learn(_ allocations: [Allocation]) { known.remember(allocations) }

  func save() throws { try known.write(to: store) }

  /// Moves the local ref from the known tip to a proposal, by compare-and-swap.
  func swapLocalRef(to proposal: Proposal) throws -> SwapOutcome {
    try objects.swap(Counter.ref, from: known.tip, to: proposal.commit)
  }

  /// Puts the local ref at the known tip.
  func updateLocalRef() throws -> SwapOutcome {
    let local = try objects.target(of: Counter.ref)
    guard let tip = known.tip, tip != local else { return .swapped }
    return try objects.swap(Counter.ref, from: local, to: tip)
  }

  private func write(_ allocations: [Allocation], parents: [ObjectID]) throws -> ObjectID {
    let message = allocations.isEmpty ? "Correct the numbers\n" : allocations.map { "\($0)\n" }.joined()
    return try CommitObject.writeInternal(message: message, parents: parents, in: objects, of: repository)
  }
}
