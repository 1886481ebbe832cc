import TransitKit

/// What `export` writes.
package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv, markdown

  /// Writes the tasks that a query picks in this format.
  ///
  /// - Parameter output: Is given the text piece by piece.
  package func write(_ query: TaskQuery, of tracker: Tracker, to output: (String) throws -> Void) throws {
    switch self {
    case .json:
      let isPartial = query.hasFilters || query.limit != nil
      try BackupWriter.write(isPartial ? query : nil, of: tracker, to: output)
    case .csv:
      try output(CSVExport.text(of: try tasks(of: query, in: tracker)))
    case .markdown:
      try output(MarkdownExport.text(of: try tasks(of: query, in: tracker)))
    }
  }

  private func tasks(of query: TaskQuery, in tracker: Tracker) throws -> [TransitTask] {
    let listing = try tracker.reader.listing(of: query)
    tracker.context.warn(of: listing.problems)
    return listing.tasks
  }
}
