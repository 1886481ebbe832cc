import Git
import TransitStore
import UnicodeText

/// A comment that was just added, and the task that it is on.
public struct AddedComment: Sendable {
  public let comment: TaskComment
  public let task: TransitTask
}

/// Gives a new comment its author and date.
struct CommentSigner {
  /// The repository whose user is the author.
  let repository: Repository
  let context: Context

  func comment(_ text: String, by author: String? = nil) throws(TransitError) -> TaskComment {
    try Self.check(text)
    let user = repository.environment["GIT_AUTHOR_NAME"] ?? repository.configuration["user.name"]
    return TaskComment(
      author: author ?? context.namedActor ?? user, date: context.now, isFromAgent: context.isAgent, text: text)
  }

  static func check(_ text: String) throws(TransitError) {
    guard !text.isBlank else { throw TransitError(.invalidInput, "The comment is blank.", fix: "Write something.") }
  }
}

/// Adds comments. Each is a file of its own, in a folder that is named by its task's id.
struct CommentWriter {
  let pipeline: WritePipeline
  let identities: IdentityWriter
  let signer: CommentSigner

  /// The task's file does not hold its id yet.
  private struct IDNotStored: Error {
    let id: UniqueID
  }

  func add(_ text: String, by author: String?, on reference: String) throws -> AddedComment {
    let comment = try signer.comment(text, by: author)
    do {
      return try write(comment, on: reference, requiringStoredID: true)
    } catch let task as IDNotStored {
      // The id is stored in a change of its own, so that undoing the comment leaves it.
      try identities.store { $0.task.id == task.id }
      return try write(comment, on: task.id.description, requiringStoredID: false)
    }
  }

  func add(_ text: String, onAll references: [String]) throws {
    let comment = try signer.comment(text)
    try pipeline.perform { transaction in
      let entries = try transaction.snapshot.findAll(references)
      transaction.summary = "Comment on \(entries.map(\.task.label).listedInBrief())"
      try transaction.add(comment, on: entries)
    }
  }

  private func write(_ comment: TaskComment, on reference: String, requiringStoredID: Bool) throws -> AddedComment {
    try pipeline.perform { transaction in
      let entry = try transaction.snapshot.find(reference)
      if requiringStoredID, !entry.hasStoredID { throw IDNotStored(id: entry.task.id) }
      transaction.summary = "Comment on \(entry.task.label)"
      try transaction.add(comment, on: [entry])
      return entry.task
    } beforeCommit: { task, change in
      change.numberedPaths = [task.path]
      return AddedComment(comment: comment, task: task)
    }
  }
}

extension Transaction {
  /// Comments are filed under the task's id, so one that is only derived is stored as well.
  mutating func add(_ comment: TaskComment, on entries: [Snapshot.Entry]) throws {
    try storeIDs(of: entries)
    for entry in entries { noteWork(on: entry.task) }
    for entry in entries { try add(comment, id: .random(), on: entry.task.id) }
  }

  mutating func add(_ comment: TaskComment, id: UniqueID, on task: UniqueID) throws {
    let path = Layout.commentPath(of: task, id: id, at: comment.date)
    create(path, with: try CommentFile.document(of: comment, path: path).bytes, of: id)
  }
}
