import Platform
import TransitModel
import UnicodeText

/// One version of a milestone's file.
package struct MilestoneFile: Sendable {
  package let path: String
  package let document: Document
  /// The milestone, with defaults for what the file leaves out or gets wrong.
  package let milestone: Milestone
  /// What is wrong with the file. The folder used to be the user's own, so nothing in it counts as a problem.
  package let notices: [Problem]

  private static let dueField = TaskField.due.field

  package init(_ document: Document, path: String) {
    var reader = FieldReader(document, path: path)
    let stem = FilePath(path).stem
    var milestone = Milestone(name: reader.text(reader.nameField) ?? stem, stem: stem)
    milestone.due = reader.value(of: Self.dueField)?.day
    milestone.isClosed = reader.value(.status, Self.isClosed) ?? false
    milestone.description = document.description
    self.path = path
    self.document = document
    self.milestone = milestone
    notices = reader.problems
  }

  /// What stands for the file in the journal.
  package var id: UniqueID { .milestone(stem: FilePath(path).stem) }

  /// The file with every value of `new` that differs from its own. A name and a status that it lacks are added.
  package func storing(_ new: Milestone) throws(TransitError) -> MilestoneFile {
    if !document.isWritable, let notice = notices.first { throw TransitError(notice) }
    let reader = FieldReader(document, path: path)
    var edited = document
    var touched: Set<FieldKey> = []
    func store(_ key: FieldKey, _ value: YAMLScalar?) {
      touched.insert(key)
      if let value { edited.frontmatter.set(key, to: value) } else { edited.frontmatter.remove(key) }
    }
    if new.name != milestone.name || !reader.has(reader.nameField) { store(reader.nameField, .text(new.name)) }
    if new.isClosed != milestone.isClosed || !reader.has(.status) { store(.status, .text(new.statusName)) }
    if new.due != milestone.due { store(Self.dueField.key, new.due.map { .literal($0.description) }) }
    if new.description != milestone.description { edited.description = new.description }
    let result = MilestoneFile(try edited.verified(against: document, changing: touched, path: path), path: path)
    guard result.milestone == new else { throw Document.unsafeEdit(of: path) }
    return result
  }

  /// The file dated as a write made at `now`.
  package func touched(at now: Timestamp) throws(TransitError) -> MilestoneFile {
    MilestoneFile(try document.touched(at: now, path: path), path: path)
  }

  /// The file with any hand edit dated. One that has no date may not be meant for Transit, and stays as it is.
  package func stamped(against baseline: Baseline, modified: Timestamp) throws(TransitError) -> MilestoneFile {
    guard document.modificationDate != nil else { return self }
    guard let edit = baseline.handEdit(in: document, modified: modified), edit.isUndated else { return self }
    return try touched(at: edit.time)
  }

  /// Reads a milestone's status, and returns whether it means that the milestone is closed.
  package static func isClosed(_ text: String) throws(TransitError) -> Bool {
    switch text.trimmed.lowercased() {
    case "open", "active": return false
    case "closed", "done": return true
    default:
      throw TransitError(.invalidStatus, "\(text.quoted) is not a milestone's status.", fix: "Use open or closed.")
    }
  }
}
