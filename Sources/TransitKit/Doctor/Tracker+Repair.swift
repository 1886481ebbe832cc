import Git
import TransitStore
import UnicodeText

extension Tracker {
  /// Mends what has one right answer, and returns a sentence for each thing mended.
  ///
  /// Each step stands on its own. If one fails, the error says what the earlier ones have done.
  package mutating func repair() throws -> [String] {
    var mended: [String] = []
    do {
      try repair(noting: &mended)
      return mended
    } catch  where !mended.isEmpty {
      let failure = TransitError(wrapping: error)
      throw TransitError(
        failure.code, "\(failure.cause) This much was mended before: \(mended.joined(separator: " "))", fix: failure.fix
      )
    }
  }

  private mutating func repair(noting mended: inout [String]) throws {
    mended += try restoreLostFiles()
    try requireFolder()
    mended += try resolve().map { "Settled the conflict in \($0.path)." }
    let before = try examine()
    try createMissingFiles()
    try configureClone()
    if wantsHooks { _ = try installHooks() }
    let remaining = Set(try examine())
    mended += before.filter { !remaining.contains($0) }.map { "No longer true: \($0.cause)" }

    let files = try transact(.automatic) { transaction in
      transaction.summary = "Mend task files"
      return try transaction.snapshot.examined.filter { !$0.file.problems.isEmpty && $0.file.document.isWritable }
        .flatMap { entry in
          try skippingUnwritable(entry) { try mend(entry, in: &transaction) } ?? []
        }
    }
    mended += files.value
    let numbers = try repairNumbers(using: Counter(tracker: self, isAskedFor: true))
    if let obstacle = numbers.obstacle { warn("Numbers could not be repaired. \(obstacle)") }
    try autoCommit(Change(summary: files.change.summary, paths: files.change.paths + numbers.paths))
    mended += numbers.changes.map { "Renumbered \($0.before.label) as \($0.after.label): \($0.after.path)." }
  }

  /// Stops offering back the files that are gone, and returns a sentence for each.
  package func forgetLostFiles() throws -> [String] {
    try transact(.automatic) { transaction in
      try lostFiles(in: transaction.snapshot).map { file in
        transaction.recordDeletion(of: file.subject, at: file.path)
        return "Let go of \(file.path)."
      }
    }.value
  }

  private func restoreLostFiles() throws -> [String] {
    guard try !lostFiles(in: snapshot()).isEmpty else { return [] }
    _ = try store.config()
    return try transact(.automatic) { transaction in
      try lostFiles(in: transaction.snapshot).map { file in
        transaction.add(FileWrite(path: file.path, expected: nil, contents: file.bytes), of: file.subject)
        return "Brought back \(file.path)."
      }
    }.value
  }

  private func mend(_ entry: Snapshot.Entry, in transaction: inout Transaction) throws -> [String] {
    var (file, mended) = (entry.file, [String]())
    let (document, repeated) = file.document.droppingRepeatedPairs()
    if !repeated.isEmpty {
      file = TaskFile(document, path: file.path, zone: context.zone)
      mended.append("Removed the repeat of \(repeated.listed()) in \(file.path).")
    }
    if let foreign = file.foreignID {
      file = try file.changing { values in
        values.id = entry.task.id
        values.metadata["transit.previousId"] = foreign
      }
      mended.append("Replaced the id \(foreign.quoted) in \(file.path), and kept it in the metadata.")
    }
    if file.values.modificationDate == nil, !file.lacks(.modificationDate) {
      file = try file.changing { $0.modificationDate = entry.source.modified }
      mended.append("Set the modificationDate of \(file.path).")
    }
    guard !mended.isEmpty else { return [] }
    let repaired = Snapshot.Entry(task: entry.task, file: file, source: entry.source)
    transaction.write(try transaction.stamped(repaired).touched(at: transaction.now), over: entry)
    return mended
  }
}
