import UnicodeText

/// A task as it reads now. A value that its file gets wrong is nil, and `problems` says why.
public struct TransitTask: Equatable, Sendable, Identifiable {
  public package(set) var id: UniqueID
  /// The 42 of T-42. Nil while the task is provisional.
  public package(set) var number: Int?
  public package(set) var name: String
  /// Markdown. Empty if the task has no description.
  public package(set) var description = ""
  public package(set) var status: Status?
  public package(set) var creationDate: Timestamp?
  public package(set) var lastStatusChangeDate: Timestamp?
  /// When a person last approved the task. `isApproved` says whether that still counts.
  public package(set) var approvalDate: Timestamp?
  public package(set) var completionDate: Timestamp?
  public package(set) var modificationDate: Timestamp?
  /// The task's file, from the root of the tracker's repository.
  public package(set) var path: String
  public package(set) var problems: [Problem] = []
  package var fields = FieldValues()
  /// The notices that come from the task's own file.
  package var fileNotices: [Problem] = []
  /// Whether the file as a whole is in doubt, as with conflict markers. Transit does not write to such a file.
  package var isDamaged = false
  /// The later versions on other branches and in other work trees, latest first. Nil if those were not looked at.
  public package(set) var elsewhere: [OtherVersion]?
  package var presence = Presence.here
  /// What the task's ref says, even if the claim is over.
  package var storedClaim = Rare<Claim>.none
  private var storedRelations = Rare<Relations>.none

  package var relations: Relations {
    get { storedRelations.value ?? Relations() }
    set { storedRelations = newValue == Relations() ? .none : .some(newValue) }
  }

  package init(id: UniqueID, name: String, path: String) {
    self.id = id
    self.name = name
    self.path = path
  }

  /// The value of a field. Nil if the task has none, which includes an empty set or map.
  public subscript<Value>(field: TaskField<Value>) -> Value? { fields[field] }

  /// Whether the task is neither done nor abandoned. One whose status cannot be read counts as open.
  public var isOpen: Bool { status?.isTerminal != true }

  /// What to call the task in a message or a command: `T-42`, or the start of its UUID while it is provisional.
  public var label: String { number.map(TaskNumber.label) ?? id.short }

  /// The number that the task had before it had to give that up.
  package var formerNumber: Int? { metadata[MetadataKey.formerNumber].flatMap(TaskNumber.parse) }

  /// The status for a message, which has to say something even if it could not be read.
  package var statusName: String { status?.rawValue ?? "unreadable" }

  package func isOverdue(on today: Day) -> Bool {
    guard isOpen, let due else { return false }
    return due < today
  }

  /// Whether the file states something under this key that could not be read.
  package func hasProblem(with key: FieldKey) -> Bool { problems.contains { $0.field == key } }

  package var lifecycle: Lifecycle {
    get { Lifecycle(status: status, lastChange: lastStatusChangeDate, completion: completionDate) }
    set {
      status = newValue.status
      lastStatusChangeDate = newValue.lastChange
      completionDate = newValue.completion
    }
  }

  /// What a search looks through besides the name and the comments.
  package var searchedDetails: [String] {
    [description] + Field.all.flatMap { $0.holdsLinks ? [] : fields[$0.key]?.searchedTexts ?? [] }
  }

  /// All that the words of a query are looked for in.
  package var searchText: SearchText { searchText(with: []) }

  /// The same on a board, which has the comments at hand.
  package func searchText(with comments: [TaskComment]) -> SearchText {
    SearchText(([label, name] + searchedDetails + comments.map(\.text)).joined(separator: "\n"))
  }

  /// Whether `left` was created before `right`. Ties are broken the same way in every clone.
  package static func creationOrder(_ left: TransitTask, _ right: TransitTask) -> Bool {
    (left.creationDate ?? .distantPast, left.path) < (right.creationDate ?? .distantPast, right.path)
  }
}
