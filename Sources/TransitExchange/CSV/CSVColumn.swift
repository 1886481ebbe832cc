/// A column that Transit writes and reads, in the order of an export.
enum CSVColumn: String, CaseIterable {
  case displayId, name, status, type, project, tags, due, description
  case creationDate, lastStatusChangeDate, completionDate, modificationDate, metadata, taskId

  /// The column that a header's cell names, in any case and by the words that other trackers use. Transit's own ranks first.
  static func meaning(ofHeader header: String) -> (column: CSVColumn, rank: Int)? {
    header.utf8.count < 100 ? byWord[header.bareWord] : nil
  }

  var holdsDate: Bool {
    [.due, .creationDate, .lastStatusChangeDate, .completionDate, .modificationDate].contains(self)
  }

  private var otherNames: [String] {
    switch self {
    case .displayId: ["issuekey", "key", "id", "number"]
    case .name: ["title", "summary", "task", "taskname", "subject"]
    case .status: ["state", "sectioncolumn", "section", "list", "column"]
    case .type: ["issuetype", "kind"]
    case .project: ["projectname", "projects"]
    case .tags: ["tag", "labels", "label"]
    case .due: ["duedate", "deadline"]
    case .description: ["body", "notes", "details"]
    case .creationDate: ["created", "createdat", "createddate", "createdtime"]
    case .completionDate: ["completed", "completedat", "completeddate", "closedat", "resolved", "done"]
    case .modificationDate: ["updated", "updatedat", "modified", "lastmodified"]
    case .taskId: ["uuid"]
    case .lastStatusChangeDate, .metadata: []
    }
  }

  private static let byWord = Dictionary(
    uniqueKeysWithValues: allCases.flatMap { column in
      ([column.rawValue.lowercased()] + column.otherNames).enumerated().map { ($1, (column: column, rank: $0)) }
    })
}
