/// A remark on a task, kept in a file of its own.
public struct TaskComment: Equatable, Sendable {
  /// Nil if the file names none.
  public let author: String?
  public let date: Timestamp?
  /// Whether a coding agent wrote it.
  public let isFromAgent: Bool
  /// Markdown.
  public let text: String

  package init(author: String?, date: Timestamp?, isFromAgent: Bool, text: String) {
    self.author = author
    self.date = date
    self.isFromAgent = isFromAgent
    self.text = text
  }
}
