import TransitStore
import UnicodeText

/// Mends what has one right answer. Each method returns a sentence for each thing that it did.
package struct Repair {
  let doctor: Doctor
  let resolver: WorkTreeResolver
  let numbering: Numbering
  let context: Context

  private var pipeline: WritePipeline { numbering.pipeline }

  /// Each step stands on its own. If one fails, the error says what the earlier ones have done.
  ///
  /// It may change git's settings, so open the tracker again afterwards.
  package func run() throws -> [String] {
    try pipeline.store.requireNoPointer()
    var mended: [String] = []
    do {
      mended += try restoreLostFiles()
      mended += try resolver.resolve().map { "Settled the conflict in \($0.path)." }
      mended += try mendSetup()
      try mendTasks(noting: &mended)
      return mended
    } catch  where !mended.isEmpty {
      let failure = TransitError(wrapping: error)
      let cause = "\(failure.cause) This much was mended before: \(mended.joined(separator: " "))"
      throw TransitError(failure.code, cause, fix: failure.fix)
    }
  }

  /// Stops offering back the files that are gone.
  package func forgetLostFiles() throws -> [String] {
    try pipeline.performWithoutCommit { transaction in
      let files = try doctor.lostFiles.all(in: transaction.snapshot)
      for file in files { transaction.recordDeletion(of: file.subject, at: file.path) }
      return files.map { "Let go of \($0.path)." }
    }
  }

  private func restoreLostFiles() throws -> [String] {
    // Taking the lock would leave files in a repository that has no tracker at all.
    guard try !doctor.lostFiles.all(in: pipeline.loader.load()).isEmpty else { return [] }
    try pipeline.store.requireKnownFormat()
    return try pipeline.performWithoutCommit { transaction in
      let files = try doctor.lostFiles.all(in: transaction.snapshot)
      for file in files { transaction.create(file.path, with: file.bytes, of: file.subject) }
      return files.map { "Brought back \($0.path)." }
    }
  }

  private func mendSetup() throws -> [String] {
    var doctor = doctor
    let before = try doctor.examine()
    try doctor.setup.createMissingFiles(steps: SetupSteps())
    try doctor.setup.configureMergeDriver(steps: SetupSteps())
    if doctor.setup.wantsHooks { _ = try doctor.setup.installHooks() }
    let remaining = Set(try doctor.examine())
    return before.filter { !remaining.contains($0) }.map { "No longer true: \($0.cause)" }
  }

  /// Mends the files and then the numbers. Under `transit.autoCommit` both go into one commit.
  private func mendTasks(noting mended: inout [String]) throws {
    try pipeline.unwatched.perform(as: .automatic) { transaction in
      transaction.summary = "Mend task files"
      let faulty = transaction.snapshot.examined.filter { !$0.file.problems.isEmpty && $0.file.document.isWritable }
      return try faulty.flatMap { entry in
        try entry.unlessUnwritable(warn: context.warn) { try Self.mend(entry, in: &transaction) } ?? []
      }
    } beforeCommit: { sentences, change in
      mended += sentences
      let numbers = try NumberRepair(numbering: numbering.askedFor()).run()
      if let obstacle = numbers.obstacle { context.warn("Numbers could not be repaired. \(obstacle)") }
      change.paths += numbers.changes.map(\.after.path)
      mended += numbers.changes.map { "Renumbered \($0.before.label) as \($0.after.label): \($0.after.path)." }
    }
  }

  private static func mend(_ entry: Snapshot.Entry, in transaction: inout Transaction) throws -> [String] {
    var file = entry.file
    var mended: [String] = []
    let (withoutRepeats, repeatedKeys) = file.document.droppingRepeatedPairs()
    if !repeatedKeys.isEmpty {
      file = transaction.taskFile(withoutRepeats, at: file.path)
      mended.append("Removed the repeat of \(repeatedKeys.listed()) in \(file.path).")
    }
    if let foreign = file.foreignID {
      file = try file.changing { values in
        values.id = entry.task.id
        values.metadata[MetadataKey.formerID] = foreign
      }
      mended.append("Replaced the id \(foreign.quoted) in \(file.path), and kept it in the metadata.")
    }
    if file.values.modificationDate == nil, !file.lacks(.modificationDate) {
      file = try file.changing { $0.modificationDate = entry.raw.modified }
      mended.append("Set the modificationDate of \(file.path).")
    }
    guard !mended.isEmpty else { return [] }
    let repaired = Snapshot.Entry(task: entry.task, file: file, raw: entry.raw)
    transaction.write(try transaction.stamped(repaired).touched(at: transaction.now), over: entry)
    return mended
  }
}
