/// A column that Transit writes and reads, in the order of an export.
enum CSVColumn: String, CaseIterable {
  case displayId, name, status, type, project, tags, due, description
  case creationDate, lastStatusChangeDate, completionDate, modificationDate, metadata, taskId

  /// The column that a header's cell names, in any case and by the words that other trackers use.
  init?(header: String) {
    guard header.utf8.count < 100, let column = Self.byWord[header.bareWord] else { return nil }
    self = column
  }

  var holdsDate: Bool {
    [.due, .creationDate, .lastStatusChangeDate, .completionDate, .modificationDate].contains(self)
  }

  private var otherNames: [String] {
    switch self {
    case .displayId: ["id", "number", "key", "issuekey"]
    case .name: ["title", "summary", "task", "taskname", "subject"]
    case .status: ["state"]
    case .type: ["issuetype", "kind"]
    case .project: ["projectname"]
    case .tags: ["tag", "labels", "label"]
    case .due: ["duedate", "deadline"]
    case .description: ["body", "notes", "details"]
    case .creationDate: ["created", "createdat", "createddate"]
    case .completionDate: ["completed", "completedat", "completeddate", "closedat", "resolved"]
    case .modificationDate: ["updated", "updatedat", "modified", "lastmodified"]
    case .taskId: ["uuid"]
    case .lastStatusChangeDate, .metadata: []
    }
  }

  private static let byWord = Dictionary(
    uniqueKeysWithValues: allCases.flatMap { column in
      ([column.rawValue.lowercased()] + column.otherNames).map { ($0, column) }
    })
}
