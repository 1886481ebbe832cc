/// A remark on a task, kept in a file of its own.
package struct TaskComment: Equatable, Sendable {
  package let author: String?
  package let date: Timestamp?
  package let isFromAgent: Bool
  package let text: String

  package init(author: String?, date: Timestamp?, isFromAgent: Bool, text: String) {
    self.author = author
    self.date = date
    self.isFromAgent = isFromAgent
    self.text = text
  }
}
