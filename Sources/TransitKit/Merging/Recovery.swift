import TransitStore
import UnicodeText

/// What `conflicts combine` makes of a lost version and the file as it stands.
///
/// The command and the advice that names it both go by this, so the advice holds until the file changes.
struct Recovery {
  let combined: Document
  /// Whether the combined file has anything that the present one lacks.
  let bringsSomethingBack: Bool
  /// What stays lost, because both versions changed it. Only `conflicts restore` brings that back.
  let stillLost: [String]

  /// Nil if a version is too damaged to be merged by fields.
  init?(of version: OverwrittenVersion, into current: Document) {
    let lost = Document(version.contents)
    guard let merge = FieldMerge(base: Document(version.base), winner: current, loser: lost, path: version.path) else {
      return nil
    }
    combined = merge.document
    bringsSomethingBack = !combined.hasSameContent(as: current)
    // No field carries over a YAML comment or the like.
    let lacksText =
      version.fields == VersionMerge.textOutsideFields && !combined.isSame(as: lost, ignoring: VersionMerge.bookkeeping)
    stillLost = lacksText ? version.fields : merge.overwritten
  }
}

extension OverwrittenVersion {
  /// One line that says what was overwritten, and which command brings it back into `current`.
  func notice(label: String, name: String, current: Document) -> String {
    let file = subject == nil ? path : "\(label) \(name.quoted)"
    let advice = advice(reference: subject == nil ? id : label, current: current)
    return "\(file): a later write overwrote \(fields.listed()). \(advice)"
  }

  /// The same for the file as it reads by itself.
  func notice(in file: TaskFile) -> String {
    notice(label: file.values.number.map(TaskNumber.label) ?? file.id.short, name: file.name, current: file.document)
  }

  private func advice(reference: String, current: Document) -> String {
    let combine = "`transit conflicts combine \(reference)`"
    let restore = "`transit conflicts restore \(reference)`"
    guard let recovery = Recovery(of: self, into: current), recovery.bringsSomethingBack else {
      return "To get that back in place of the later write, run \(restore) (or `show` to compare)."
    }
    guard recovery.stillLost.isEmpty else {
      return "To get it all back in place of the later write, run \(restore). "
        + "Both changed \(recovery.stillLost.listed()), so \(combine) brings back only the rest."
    }
    return "To get that back, run \(combine) (or `show`, `restore`)."
  }
}
