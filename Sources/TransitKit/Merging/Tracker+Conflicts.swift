import TransitStore
import UnicodeText

/// A version that lost a merge, beside the file as it is now.
package struct Conflict: Sendable {
  /// The name to pick this very version by.
  package let id: String
  package let time: Timestamp
  package let path: String
  /// Nil if the file is not a task's, or the task is not in this work tree.
  package let task: TransitTask?
  package let overwrittenFields: [String]
  /// Whether the user has restored or combined it.
  package let isSettled: Bool
  package let lostText: String
  package let currentText: String
  /// One line that says what was overwritten and how to get it back.
  package let notice: String
}

/// What came of combining a lost version with the file.
package struct Combination: Sendable {
  package let conflict: Conflict
  /// The fields that both had changed, in which the file stays as it is.
  package let kept: [String]
  /// Set if nothing could be brought back.
  package let failure: TransitError?
}

extension Tracker {
  /// The versions that lost a merge in this clone in the past 90 days, latest first.
  package func conflicts() throws -> [Conflict] {
    let snapshot = try snapshot()
    return try store.overwrittenVersions().map { try conflict($0, in: snapshot) }
  }

  /// The version that `reference` names: one by its own id, or a task's latest that is not settled.
  package func conflict(_ reference: String) throws -> Conflict {
    let snapshot = try snapshot()
    return try conflict(version(reference, in: snapshot), in: snapshot)
  }

  /// Brings a lost version back whole, as a new write that `undo` can take back.
  package func restoreConflict(_ reference: String) throws -> Conflict {
    try settle(reference, verb: "Restore") { version, _ in (version.contents, []) }.conflict
  }

  /// Merges a lost version's changes into the file, field by field. Where both changed a field, the file stays as it is.
  ///
  /// If that leaves nothing to bring back, the result has a failure and the version is not settled.
  package func combineConflict(_ reference: String) throws -> Combination {
    do {
      let settled = try settle(reference, verb: "Combine", Self.combine)
      return Combination(conflict: settled.conflict, kept: settled.kept, failure: nil)
    } catch let collision as Collision {
      let failure = TransitError(
        .invalidInput, "Combining would bring back none of \(collision.fields.listed()), so nothing was changed.",
        fix: "To get that back in place of the later write, run `transit conflicts restore \(collision.versionID)`.")
      return Combination(conflict: try conflict(collision.versionID), kept: collision.fields, failure: failure)
    }
  }

  /// Everything that a version lost has another value in the file.
  private struct Collision: Error {
    let versionID: String
    let fields: [String]
  }

  private static func combine(_ version: OverwrittenVersion, into current: Document) throws -> ([UInt8], [String]) {
    guard let recovery = Recovery(of: version, into: current) else {
      throw TransitError(
        .invalidFile, "A version of \(version.path) is too damaged to merge by fields.",
        fix: "See it with `transit conflicts show \(version.id)` and copy what you need.")
    }
    guard recovery.bringsSomethingBack || recovery.stillLost.isEmpty else {
      throw Collision(versionID: version.id, fields: recovery.stillLost)
    }
    return (recovery.combined.bytes, recovery.stillLost)
  }

  private func settle(
    _ reference: String, verb: String, _ contents: (OverwrittenVersion, Document) throws -> ([UInt8], [String])
  )
    throws -> (conflict: Conflict, kept: [String])
  {
    var settled: (version: OverwrittenVersion, kept: [String]) = try autoCommitting(
      transact(.user) { transaction -> (OverwrittenVersion, [String]) in
        let version = try self.version(reference, in: transaction.snapshot)
        let (entry, source) = try current(version, in: transaction.snapshot)
        transaction.summary = "\(verb) an overwritten version of \(entry?.task.label ?? version.path)"
        guard let source else {
          transaction.add(FileWrite(path: version.path, expected: nil, contents: version.contents), of: version.subject)
          return (version, [String]())
        }
        let (bytes, kept) = try contents(version, source.document)
        if Layout.kind(of: source.path) == nil {
          transaction.add(FileWrite(path: source.path, expected: source.bytes, contents: bytes), of: nil)
        } else if !Document(bytes).isSame(as: source.document, ignoring: Document.identityFields + [.modificationDate])
        {
          try transaction.reinstate(bytes, over: source, as: entry, subject: version.subject)
        }
        return (version, kept)
      })
    settled.version.isSettled = true
    try store.keep(settled.version)
    return (try conflict(settled.version, in: snapshot()), settled.kept)
  }

  private func version(_ reference: String, in snapshot: Snapshot) throws -> OverwrittenVersion {
    let all = try store.overwrittenVersions()
    if let version = all.first(where: { $0.id == reference }) { return version }
    var candidates = all.filter { $0.path == reference }
    if candidates.isEmpty {
      let task = try find(reference, in: snapshot).task
      candidates = all.filter { $0.subject == task.id || $0.path == task.path }
    }
    if let version = candidates.first(where: { !$0.isSettled }) ?? candidates.first { return version }
    throw TransitError(
      .invalidInput, "No version of \(reference.quoted) was overwritten in this clone.",
      fix: "A version is kept by the clone that made the merge; `transit conflicts` lists them.")
  }

  private func current(_ version: OverwrittenVersion, in snapshot: Snapshot) throws -> (Snapshot.Entry?, Store.Source?)
  {
    let entry = version.subject.flatMap(snapshot.entry(withID:)) ?? snapshot.entry(at: version.path)
    return (entry, try entry?.source ?? store.read(version.path))
  }

  private func conflict(_ version: OverwrittenVersion, in snapshot: Snapshot) throws -> Conflict {
    let (entry, source) = try current(version, in: snapshot)
    return Conflict(
      id: version.id, time: version.time, path: source?.path ?? version.path, task: entry?.task,
      overwrittenFields: version.fields,
      isSettled: version.isSettled, lostText: String(decoding: Document(version.contents).bytes, as: UTF8.self),
      currentText: String(decoding: source?.document.bytes ?? [], as: UTF8.self),
      notice: version.notice(
        label: entry?.task.label ?? version.id, name: entry?.task.name ?? version.path,
        current: source?.document ?? Document([])))
  }
}
