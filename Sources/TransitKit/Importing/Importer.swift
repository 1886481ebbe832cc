import TransitStore
import UnicodeText

/// Brings many tasks in as one change.
///
/// The change is rehearsed, all its numbers are got in one step, and only then is it made. So whatever it refuses is
/// refused before a number is spent or a file written.
package struct Importer {
  let pipeline: WritePipeline
  let counter: Counter
  let context: Context

  /// Adds the tasks and comments that the tracker lacks, and the links. It changes nothing else of a task that it has.
  ///
  /// - Parameter incoming: In the order in which they are to be numbered.
  package func add(_ incoming: [IncomingTask], links: [IncomingLink], from source: String, isDryRun: Bool) throws
    -> ImportResult
  {
    try run(isDryRun: isDryRun) { transaction, allocations in
      let result = try ImportPlan(incoming: incoming, links: links, allocations: allocations).gather(into: &transaction)
      transaction.summary = "Import \(result.created.count.counting("task")) from \(source)"
      return result
    }
  }

  /// Brings a backup's projects, tasks and comments in. Its numbers are kept where they are free.
  package func restore(_ backup: Backup, mode: Backup.Mode, isDryRun: Bool) throws -> ImportResult {
    try run(isDryRun: isDryRun) { transaction, allocations in
      var restoration = Restoration(mode: mode, transaction: transaction, allocations: allocations)
      try restoration.gather(backup)
      transaction = restoration.transaction
      transaction.summary = "Restore a backup of \(backup.tasks.count.counting("task"))"
      return restoration.result
    }
  }

  /// - Parameter plan: Gathers the writes. It runs twice, and only the second time has the new numbers.
  func run(isDryRun: Bool, _ plan: (inout Transaction, Allocations) throws -> ImportResult) throws
    -> ImportResult
  {
    try counter.settings.validate()
    var rehearsal = try pipeline.rehearsal()
    let expected = try plan(&rehearsal, counter.knownAllocations(consultingRef: true))
    guard !isDryRun else { return expected }

    context.progress("Getting \(expected.tasksToNumber.count.counting("number"))")
    let request = NumberRequest(
      tasks: expected.tasksToNumber, stated: rehearsal.snapshot.numbersInFiles + expected.preferredNumbers)
    let obstacle = request.tasks.isEmpty ? nil : try counter.allocate(request)
    let allocations = try counter.knownAllocations(consultingRef: true)

    context.progress("Preparing \(rehearsal.writes.count.counting("file"))")
    var result = try pipeline.perform { transaction in try plan(&transaction, allocations) }
    if result.created.contains(where: { $0.number == nil }) { result.whyProvisional = obstacle?.description }
    return result
  }
}

extension Store {
  /// A path for a new task's file at which there is none.
  ///
  /// - Parameter taken: Paths that are spoken for, although no file is there yet.
  func freePath(for task: TransitTask, preferring own: String? = nil, avoiding taken: Set<String> = []) throws -> String
  {
    func isFree(_ path: String) throws -> Bool { try !taken.contains(path) && read(path) == nil }
    if let own, try isFree(own) { return own }
    return try Layout.freeTaskPath(name: task.name, number: task.number, id: task.id, isFree: isFree)
  }
}
