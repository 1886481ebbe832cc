import TransitModel

/// A sound comment's values as the cache holds them.
enum CommentRecord {
  /// Parses a file and writes its record. A file with a problem gets none.
  static func write(decoding text: UnsafeRawBufferPointer, into writer: inout ValueWriter) {
    let file = CommentFile(Document(Array(text)), path: "", zone: .utc)
    guard file.problems.isEmpty else { return }
    let comment = file.comment
    writer.add(comment.author != nil)
    if let author = comment.author { writer.add(author) }
    writer.add(comment.date, isLocal: file.hasLocalDate)
    writer.add(comment.isFromAgent)
    writer.add(description: comment.text, of: text)
  }

  /// - Parameter zone: The zone of a date that names none.
  static func comment(of item: CacheSegment.Item, zone: Zone) throws(ValueReader.Damaged) -> TaskComment {
    var reader = ValueReader(item.record)
    let hasAuthor = try reader.flag()
    let author = hasAuthor ? try reader.text() : nil
    let date = try reader.time(in: zone)
    let isFromAgent = try reader.flag()
    let text = try reader.description(of: item.text)
    return TaskComment(author: author, date: date, isFromAgent: isFromAgent, text: text)
  }
}
