import TransitStore
import UnicodeText

/// Adds and changes milestones. It changes a task only to give it a milestone's new name.
package struct MilestoneEditor {
  let pipeline: WritePipeline

  /// Tasks that use the name already belong to the new milestone.
  func add(_ values: MilestoneEdit) throws -> MilestoneProgress {
    try pipeline.perform { transaction in
      let existing = try pipeline.loader.milestones().map(\.file.milestone)
      // A missing name is refused as a blank one is.
      var values = values
      values.name = values.name ?? ""
      let new = try values.applied(to: Milestone(name: "", stem: nil), among: existing)
      let created = try Self.create(new, beside: existing, in: &transaction)
      transaction.summary = "Add milestone \(created.stem ?? "")"
      let all = MilestoneProgress.all(of: existing + [created], tasks: transaction.snapshot.allTasks)
      return try all.find(created.name)
    }
  }

  /// A name that only tasks use gets its file.
  package func edit(_ reference: String, _ edit: MilestoneEdit) throws -> (before: Milestone, after: MilestoneProgress)
  {
    try pipeline.perform { transaction in
      let entries = try pipeline.loader.milestones()
      let all = MilestoneProgress.all(of: entries.map(\.file.milestone), tasks: transaction.snapshot.allTasks)
      let old = try all.find(reference)
      let others = all.map(\.milestone).filter { $0 != old.milestone }
      var new = try edit.applied(to: old.milestone, among: others)
      guard new != old.milestone else { return (old.milestone, old) }

      if let entry = entries.first(where: { $0.file.milestone == old.milestone }) {
        try Self.store(new, over: entry, in: &transaction)
      } else {
        new = try Self.create(new, beside: others, in: &transaction)
      }
      let isRenamed = new.name != old.milestone.name
      let tasks = isRenamed ? try Self.move(old.tasks, to: new, in: &transaction) : old.tasks
      transaction.summary = "Edit milestone \(new.stem ?? "")"
      return (old.milestone, MilestoneProgress(new, tasks: tasks))
    }
  }

  private static func store(_ new: Milestone, over entry: MilestoneEntry, in transaction: inout Transaction) throws {
    // A hand edit in the file is dated first, so that undoing this change goes back to that edit and no further.
    let subject = BaselineReader.Subject(path: entry.raw.path, id: entry.file.id)
    let baseline = try transaction.baselineReader.baselines(of: [subject])[0]
    let stamped = try entry.file.stamped(against: baseline, modified: entry.raw.modified)
    let edited = try stamped.storing(new).touched(at: transaction.now)
    transaction.replace(entry.raw, with: edited.document, of: entry.file.id, undoTarget: stamped.document)
    try transaction.routeMilestonesToMergeDriver()
  }

  private static func create(_ values: Milestone, beside others: [Milestone], in transaction: inout Transaction) throws
    -> Milestone
  {
    let slug = Layout.stem(forMilestoneNamed: values.name)
    let stem = try transaction.store.freeStem(for: slug, of: .milestone) { stem in
      !others.contains { $0.stem?.caseFolded == stem }
    }
    var milestone = values
    milestone.stem = stem
    let blank = MilestoneFile(Document([]), path: Layout.path(of: .milestone, stem: stem))
    let file = try blank.storing(milestone).touched(at: transaction.now)
    transaction.create(file.path, with: file.document.bytes, of: file.id)
    try transaction.routeMilestonesToMergeDriver()
    return milestone
  }

  private static func move(_ tasks: [TransitTask], to milestone: Milestone, in transaction: inout Transaction) throws
    -> [TransitTask]
  {
    var edit = TaskEdit()
    edit.set(.milestone, to: milestone.name)
    let entries = tasks.compactMap { transaction.snapshot.entry(withID: $0.id) }
    return try transaction.apply(entries.map { _ in edit }, to: entries).map(\.after)
  }
}

/// A milestone's file, parsed and as it was read.
struct MilestoneEntry: Sendable {
  let file: MilestoneFile
  let raw: RawFile

  init(_ raw: RawFile) {
    file = MilestoneFile(raw.document, path: raw.path)
    self.raw = raw
  }
}

extension Transaction {
  /// Adds the line for milestones to a `.gitattributes` that was written before there were any.
  mutating func routeMilestonesToMergeDriver() throws {
    guard let old = try store.read(Layout.attributes)?.bytes, !MergeDriver.routesMilestones(old) else { return }
    let lineEnd = old.isEmpty || old.last == UInt8(ascii: "\n") ? "" : "\n"
    let new = old + (lineEnd + MergeDriver.milestoneAttribute + "\n").utf8
    add(FileWrite(path: Layout.attributes, expected: old, contents: new), of: nil)
  }
}

extension [MilestoneProgress] {
  package func find(_ reference: String) throws(TransitError) -> MilestoneProgress {
    let milestone = try map(\.milestone).find(reference)
    return first { $0.milestone == milestone } ?? MilestoneProgress(milestone)
  }
}
