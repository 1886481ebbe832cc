import TransitStore
import UnicodeText

/// Brings together what the user typed, in an editor or a form, and what someone else wrote meanwhile.
///
/// Where both changed the same thing the typing wins, and the other version is kept for `transit conflicts`.
struct TypingRescue {
  let store: Store
  let context: Context

  /// A whole file that was typed, with the other version's changes.
  func merge(_ other: Document, into typed: Document, base: Document, of task: TransitTask) throws -> Document {
    let merge = FieldMerge(base: base, winner: typed, loser: other, path: task.path)
    let lost = merge?.overwritten ?? other.differences(from: typed, ignoring: VersionMerge.bookkeeping)
    if !lost.isEmpty { try keep(other, of: task, overwrittenIn: lost, base: base) }
    return merge?.document ?? typed
  }

  /// The description that an edit asks for, with the lines that have changed since the user saw it.
  func description(of edit: TaskEdit, mergedWith entry: Snapshot.Entry) throws -> String? {
    guard let typed = edit.description, let base = edit.descriptionBase, base != entry.task.description else {
      return edit.description
    }
    let merge = LineMerge(base: base.lines, winner: typed.lines, loser: entry.task.description.lines)
    if merge.overwrites {
      let baseFile = try entry.file.changing { $0.description = base }
      try keep(entry.file.document, of: entry.task, overwrittenIn: ["description"], base: baseFile.document)
    }
    return merge.lines.joined(separator: "\n")
  }

  private func keep(_ version: Document, of task: TransitTask, overwrittenIn fields: [String], base: Document) throws {
    try store.keep(
      OverwrittenVersion(
        time: context.now, path: task.path, subject: task.id, fields: fields, contents: version.bytes, base: base.bytes)
    )
    context.warn(
      "\(task.label) was changed while you edited it, and your text overwrote its \(fields.listed()). "
        + "See `transit conflicts`.")
  }
}
