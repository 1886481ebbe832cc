import TransitKit

/// What `export` writes.
package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv, markdown

  /// The tasks that a query picks, in this format.
  package func text(of query: TaskQuery, in tracker: Tracker) throws -> String {
    switch self {
    case .json:
      let isPartial = query.hasFilters || query.limit != nil
      return try BackupWriter.text(of: isPartial ? query : nil, in: tracker)
    case .csv:
      return CSVExport.text(of: try tasks(of: query, in: tracker))
    case .markdown:
      return MarkdownExport.text(of: try tasks(of: query, in: tracker))
    }
  }

  private func tasks(of query: TaskQuery, in tracker: Tracker) throws -> [TransitTask] {
    let listing = try tracker.reader.listing(of: query)
    tracker.context.warn(of: listing.problems)
    return listing.tasks
  }
}
