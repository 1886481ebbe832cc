import TransitStore
import UnicodeText

/// The versions that lost a merge in this clone in the past 90 days, and the ways to get them back.
///
/// A `reference` is a version's own id, or a task or path, which means its latest version that is not settled.
package struct Conflicts {
  let pipeline: WritePipeline
  let store: Store

  /// What a file is to become, and the fields in which it stays as it is.
  private struct Settlement {
    let bytes: [UInt8]
    var kept: [String] = []
  }

  /// Everything that a version lost has another value in the file.
  private struct Collision: Error {
    let versionID: String
    let fields: [String]
  }

  /// Latest first.
  package func all() throws -> [Conflict] {
    let snapshot = try pipeline.loader.load()
    return try store.overwrittenVersions().map { try conflict(of: $0, in: snapshot) }
  }

  package func find(_ reference: String) throws -> Conflict {
    let snapshot = try pipeline.loader.load()
    return try conflict(of: version(reference, in: snapshot), in: snapshot)
  }

  /// Brings a lost version back whole, as a new write that `undo` can take back.
  package func restore(_ reference: String) throws -> Conflict {
    try settle(reference, verb: "Restore") { version, _ in Settlement(bytes: version.contents) }.conflict
  }

  /// Merges a lost version's changes into the file, field by field. Where both changed a field, the file stays as it is.
  ///
  /// If that leaves nothing to bring back, the result has a failure and the version is not settled.
  package func combine(_ reference: String) throws -> Combination {
    do {
      return try settle(reference, verb: "Combine", Self.combining)
    } catch let collision as Collision {
      let failure = TransitError(
        .invalidInput, "Combining would bring back none of \(collision.fields.listed()), so nothing was changed.",
        fix: "To get that back in place of the later write, run `transit conflicts restore \(collision.versionID)`.")
      return Combination(conflict: try find(collision.versionID), kept: collision.fields, failure: failure)
    }
  }

  private static func combining(_ version: OverwrittenVersion, into current: Document) throws -> Settlement {
    guard let recovery = Recovery(of: version, into: current) else {
      throw TransitError(
        .invalidFile, "A version of \(version.path) is too damaged to merge by fields.",
        fix: "See it with `transit conflicts show \(version.id)` and copy what you need.")
    }
    guard recovery.bringsSomethingBack || recovery.stillLost.isEmpty else {
      throw Collision(versionID: version.id, fields: recovery.stillLost)
    }
    return Settlement(bytes: recovery.combined.bytes, kept: recovery.stillLost)
  }

  private func settle(_ reference: String, verb: String, _ decide: (OverwrittenVersion, Document) throws -> Settlement)
    throws -> Combination
  {
    var (version, kept) = try pipeline.perform { transaction -> (OverwrittenVersion, [String]) in
      let version = try self.version(reference, in: transaction.snapshot)
      let entry = Self.entry(of: version, in: transaction.snapshot)
      transaction.summary = "\(verb) an overwritten version of \(entry?.task.label ?? version.path)"
      guard let raw = try entry?.raw ?? store.read(version.path) else {
        transaction.create(version.path, with: version.contents, of: version.subject)
        return (version, [])
      }
      let settlement = try decide(version, raw.document)
      if Layout.kind(of: raw.path) == nil {
        // A file such as config.yml has no date to give.
        transaction.add(FileWrite(path: raw.path, expected: raw.bytes, contents: settlement.bytes), of: nil)
      } else if !Document(settlement.bytes).hasSameContent(as: raw.document) {
        try transaction.reinstate(settlement.bytes, over: raw, as: entry, subject: version.subject)
      }
      return (version, settlement.kept)
    }
    version.state = .settled
    try store.keep(version)
    return Combination(conflict: try conflict(of: version, in: pipeline.loader.load()), kept: kept, failure: nil)
  }

  private func version(_ reference: String, in snapshot: Snapshot) throws -> OverwrittenVersion {
    let all = try store.overwrittenVersions()
    if let version = all.first(where: { $0.id == reference }) { return version }
    var candidates = all.filter { $0.path == reference }
    if candidates.isEmpty {
      let task = try snapshot.find(reference).task
      candidates = all.filter { $0.subject == task.id || $0.path == task.path }
    }
    if let version = candidates.first(where: { !$0.isSettled }) ?? candidates.first { return version }
    throw TransitError(
      .invalidInput, "No version of \(reference.quoted) was overwritten in this clone.",
      fix: "A version is kept by the clone that made the merge; `transit conflicts` lists them.")
  }

  private static func entry(of version: OverwrittenVersion, in snapshot: Snapshot) -> Snapshot.Entry? {
    version.subject.flatMap(snapshot.entry(withID:)) ?? snapshot.entry(at: version.path)
  }

  private func conflict(of version: OverwrittenVersion, in snapshot: Snapshot) throws -> Conflict {
    let entry = Self.entry(of: version, in: snapshot)
    let raw = try entry?.raw ?? store.read(version.path)
    let current = raw?.document ?? Document([])
    let task = entry?.task
    return Conflict(
      id: version.id, time: version.time, path: raw?.path ?? version.path, task: task,
      overwrittenFields: version.fields, isSettled: version.isSettled,
      lostText: String(decoding: Document(version.contents).bytes, as: UTF8.self),
      currentText: String(decoding: current.bytes, as: UTF8.self),
      notice: version.notice(label: task?.label ?? version.id, name: task?.name ?? version.path, current: current))
  }
}
