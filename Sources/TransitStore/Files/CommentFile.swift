import TransitModel

/// A comment's file: `author`, `date`, an optional `agent: true`, then the text.
package struct CommentFile: Sendable {
  package let comment: TaskComment
  package let problems: [Problem]

  package init(_ document: Document, path: String, zone: Zone) {
    var reader = FieldReader(document, path: path)
    comment = TaskComment(
      author: reader.text(.author), date: reader.date(.date, in: zone),
      isFromAgent: ["true", "yes"].contains(reader.text(.agent)?.lowercased()), text: document.description)
    problems = reader.problems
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
