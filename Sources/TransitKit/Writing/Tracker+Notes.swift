import Git
import Markdown
import TransitStore
import UnicodeText

/// Comments and checklists.
extension Tracker {
  /// Adds a comment by git's user. It is a file of its own, and no write to the task.
  @discardableResult
  package func comment(on reference: String, text: String) throws -> Comment {
    guard !text.isBlank else { throw TransitError(.invalidInput, "The comment is blank.", fix: "Write something.") }
    let author = workingRepository.environment["GIT_AUTHOR_NAME"] ?? workingRepository.configuration["user.name"]
    // Comments are filed under the id, so one that is only derived must be stored first.
    let entry = try find(reference, in: snapshot())
    if !entry.hasStoredID { try storeIdentities { $0.task.id == entry.task.id } }
    let result = try transact(.user) { transaction in
      let (id, comment) = (
        UniqueID.random(), Comment(author: author, date: transaction.now, isFromAgent: false, text: text)
      )
      let path = Layout.commentPath(of: entry.task.id, id: id, at: transaction.now)
      transaction.summary = "Comment on \(entry.task.label)"
      transaction.add(
        FileWrite(path: path, expected: nil, contents: try CommentFile.document(of: comment, path: path).bytes), of: id)
      return comment
    }
    try autoCommit(result.change, alsoIfOnlyNumbered: [entry.task.path])
    return result.value
  }

  /// Ticks or unticks an item of a task's checklist, changing one byte of the body.
  ///
  /// - Parameter item: The item as the caller saw it at `position`. If the list has changed since, its text finds it.
  @discardableResult
  package func setChecked(_ isChecked: Bool, item text: String, at position: Int, of reference: String) throws
    -> TaskChange
  {
    try autoCommitting(
      transact(.user) { transaction in
        let entry = try find(reference, in: transaction.snapshot)
        let items = ChecklistItem.all(in: entry.file.document.body)
        guard let item = (items.dropFirst(position).prefix(1) + items).first(where: { $0.text == text }) else {
          throw TransitError(
            .invalidInput, "\(entry.task.label) has no checklist item \(text.quoted).",
            fix: "It may just have been edited.")
        }
        guard item.isChecked != isChecked else { return TaskChange(before: entry.task, after: entry.task) }
        let stamped = try transaction.stamped(entry)
        var document = stamped.document
        document.body[item.markOffset] = UInt8(ascii: isChecked ? "x" : " ")
        let file = try TaskFile(document, path: stamped.path, zone: surroundings.zone).touched(at: transaction.now)
        transaction.summary = "\(isChecked ? "Tick" : "Untick") an item of \(entry.task.label)"
        return TaskChange(before: entry.task, after: transaction.write(file, over: entry, undoTarget: stamped))
      })
  }
}
