import Git
import TransitStore
import UnicodeText

extension Tracker {
  /// Adds a comment, by git's user unless it names an author. It is a file of its own, and no write to the task.
  @discardableResult
  package func comment(on reference: String, text: String, author: String? = nil) throws -> (
    comment: TaskComment, task: TransitTask
  ) {
    let comment = try newComment(text, author: author)
    // The id is stored apart, so that undoing the comment leaves it.
    let entry = try find(reference, in: snapshot())
    if !entry.hasStoredID { try storeIdentities { $0.task.id == entry.task.id } }
    let result = try transact(.user) { transaction in
      transaction.summary = "Comment on \(entry.task.label)"
      try transaction.add(comment, on: find(entry.task.id.description, in: transaction.snapshot))
    }
    try autoCommit(result.change, alsoIfOnlyNumbered: [entry.task.path])
    return (comment, entry.task)
  }

  func newComment(_ text: String, author: String? = nil) throws(TransitError) -> TaskComment {
    guard !text.isBlank else { throw TransitError(.invalidInput, "The comment is blank.", fix: "Write something.") }
    let user = workingRepository.environment["GIT_AUTHOR_NAME"] ?? workingRepository.configuration["user.name"]
    return TaskComment(author: author ?? user, date: now, isFromAgent: context.caller == .agent, text: text)
  }
}

extension Transaction {
  /// Comments are filed under the task's id, so one that is only derived is stored as well.
  mutating func add(_ comment: TaskComment, on entry: Snapshot.Entry) throws {
    if !entry.hasStoredID, !writes.contains(where: { $0.path == entry.task.path }) {
      write(try entry.file.identified(as: entry.task), over: entry)
    }
    try add(comment, id: .random(), on: entry.task.id)
  }

  mutating func add(_ comment: TaskComment, id: UniqueID, on task: UniqueID) throws {
    let path = Layout.commentPath(of: task, id: id, at: comment.date)
    add(FileWrite(path: path, expected: nil, contents: try CommentFile.document(of: comment, path: path).bytes), of: id)
  }
}
