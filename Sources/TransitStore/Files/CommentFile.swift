import TransitModel

/// A comment's file: `author`, `date`, an optional `agent: true`, then the text.
package struct CommentFile: Sendable {
  package let path: String
  package let comment: TaskComment
  package let problems: [Problem]
  /// Whether the date names no zone, and so was read in the one given.
  let hasLocalDate: Bool

  package init(_ document: Document, path: String, zone: Zone) {
    var reader = FieldReader(document, path: path)
    let author = reader.text(.author)
    let date = reader.date(.date, in: zone)
    let isFromAgent = ["true", "yes"].contains(reader.text(.agent)?.lowercased())
    self.path = path
    comment = TaskComment(author: author, date: date, isFromAgent: isFromAgent, text: document.description)
    problems = reader.problems
    hasLocalDate = !reader.localDates.isEmpty
  }

  /// A file that is known to have no problem, and whose date has been settled.
  init(sound comment: TaskComment, path: String) {
    self.path = path
    self.comment = comment
    hasLocalDate = false
    problems = []
  }

  /// The file for a new comment.
  package static func document(of comment: TaskComment, path: String) throws(TransitError) -> Document {
    var document = Document([])
    if let author = comment.author { document.frontmatter.set(.author, to: .text(author)) }
    document.set(.date, to: comment.date)
    document.set(.agent, to: comment.isFromAgent ? true : nil)
    document.description = comment.text
    return try document.verified(against: Document([]), changing: [.author, .date, .agent], path: path)
  }
}
