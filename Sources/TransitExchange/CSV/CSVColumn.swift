import TransitKit

/// A column that Transit writes and reads.
enum CSVColumn: Hashable {
  case displayId, name, status, description, taskId
  case creationDate, lastStatusChangeDate, completionDate, modificationDate, approvalDate
  case field(Field)

  /// The columns of an export. Scripts may count on their places, so each newer field comes at the end.
  static let all: [CSVColumn] = {
    let first: [CSVColumn] = [
      .displayId, .name, .status, .field(TaskField.type.field), .field(TaskField.project.field),
      .field(TaskField.tags.field), .field(TaskField.due.field), .description, .creationDate, .lastStatusChangeDate,
      .completionDate, .modificationDate, .field(TaskField.metadata.field), .taskId,
    ]
    let planning = [
      TaskField.priority.field, TaskField.assignee.field, TaskField.milestone.field, TaskField.parent.field,
      TaskField.blockedBy.field,
    ]
    let placed = first + planning.map(CSVColumn.field) + [.approvalDate]
    return placed + Field.all.map(CSVColumn.field).filter { !placed.contains($0) }
  }()

  /// The column that a header's cell named in the first release. The lower its rank, the likelier the word was to mean it.
  static func firstMeaning(ofHeader header: String) -> (CSVColumn, rank: Int)? {
    header.utf8.count < 100 ? byWord[header.bareWord] : nil
  }

  var title: String {
    switch self {
    case .displayId: "displayId"
    case .name: "name"
    case .status: "status"
    case .description: "description"
    case .taskId: "taskId"
    case .creationDate: "creationDate"
    case .lastStatusChangeDate: "lastStatusChangeDate"
    case .completionDate: "completionDate"
    case .modificationDate: "modificationDate"
    case .approvalDate: "approvalDate"
    case .field(let field): field.key.rawValue
    }
  }

  /// Whether the first release kept the column in the metadata, where scripts may still look for it.
  var isNewer: Bool {
    guard case .field(let field) = self else { return self == .approvalDate }
    return field.key.isLenient
  }

  /// Whether it holds a date that an import cannot do without reading.
  var holdsDate: Bool {
    switch self {
    case .creationDate, .lastStatusChangeDate, .completionDate, .modificationDate: true
    case .field(let field): field.kind == .day
    case .displayId, .name, .status, .description, .taskId, .approvalDate: false
    }
  }

  /// Whether several columns of one sheet can fill it, as Jira's several "Labels" do.
  var holdsSet: Bool { if case .field(let field) = self { field.kind == .set } else { false } }

  /// Identities depend on these, so a new title goes into `ColumnTitles`.
  var firstKnownWords: [String] { [title.lowercased()] + otherTitles }

  private var otherTitles: [String] {
    switch self {
    case .displayId: ["issuekey", "key", "id", "number"]
    case .name: ["title", "summary", "task", "taskname", "subject"]
    case .status: ["state", "sectioncolumn", "section", "list", "column"]
    case .description: ["body", "notes", "details"]
    case .taskId: ["uuid"]
    case .creationDate: ["created", "createdat", "createddate", "createdtime"]
    case .lastStatusChangeDate, .approvalDate: []
    case .completionDate: ["completed", "completedat", "completeddate", "closedat", "resolved", "done"]
    case .modificationDate: ["updated", "updatedat", "modified", "lastmodified"]
    case .field(let field): field.columnTitles
    }
  }

  private static let byWord: [String: (CSVColumn, rank: Int)] = {
    var meanings: [String: (CSVColumn, rank: Int)] = [:]
    for column in all {
      for (rank, word) in column.firstKnownWords.enumerated() { meanings[word] = (column, rank) }
    }
    return meanings
  }()
}
