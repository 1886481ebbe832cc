import TransitStore

/// What an import or a restore did, or would do.
package struct ImportResult: Sendable {
  package var created: [TransitTask] = []
  package var updated = 0
  package var abandoned = 0
  /// Tasks that the tracker has already, and that stay as they are.
  package var skipped = 0
  /// Those of them whose name or status is another in the input, each with its place there.
  package var differing: [String] = []
  /// Restored tasks whose own number belongs to another.
  package var renumbered = 0
  package var comments = 0
  package var newProjects: [Project] = []
  /// Why some new tasks have no number yet.
  package var whyProvisional: String?

  /// The tasks to claim for, in order, and the numbers that they would like.
  var wanted: [UniqueID] = []
  var offered: [Claim] = []
}

extension Tracker {
  /// Rehearses `plan`, claims all its numbers in one step, and then carries it out as one change.
  ///
  /// Whatever `plan` refuses is refused in the rehearsal, before a number is claimed or a file written.
  func receive(isDryRun: Bool, _ plan: (inout Transaction, Claims) throws -> ImportResult) throws -> ImportResult {
    _ = (try counter.authority(), try isOn(.autoCommit))
    var rehearsal = Transaction(self, origin: .user, snapshot: try snapshot())
    let expected = try plan(&rehearsal, counter.knownClaims(consultingRef: true))
    guard !isDryRun else { return expected }

    context.progress("Claiming \(expected.wanted.count.counting("number"))")
    let request = NumberRequest(tasks: expected.wanted, stated: rehearsal.snapshot.statedClaims + expected.offered)
    let obstacle = request.tasks.isEmpty ? nil : try counter.claim(request)
    let claims = try counter.knownClaims(consultingRef: true)
    context.progress("Preparing \(rehearsal.writes.count.counting("file"))")
    var result = try autoCommitting(transact(.user) { transaction in try plan(&transaction, claims) })
    if result.created.contains(where: { $0.number == nil }) { result.whyProvisional = obstacle?.description }
    return result
  }

  /// A path for a new task's file at which there is none.
  func freePath(
    for task: (name: String, number: Int?, id: UniqueID), preferring own: String? = nil,
    avoiding taken: Set<String> = []
  ) throws -> String {
    let isFree = { (path: String) in try !taken.contains(path) && store.read(path) == nil }
    if let own, try isFree(own) { return own }
    return try Layout.freeTaskPath(name: task.name, number: task.number, id: task.id, isFree: isFree)
  }
}
