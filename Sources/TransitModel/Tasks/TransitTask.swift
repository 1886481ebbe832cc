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
  public package(set) var type: TaskType?
  public package(set) var project: Project?
  public package(set) var tags: [String] = []
  public package(set) var due: Day?
  public package(set) var metadata: [String: String] = [:]
  public package(set) var creationDate: Timestamp?
  public package(set) var lastStatusChangeDate: Timestamp?
  public package(set) var completionDate: Timestamp?
  public package(set) var modificationDate: Timestamp?
  /// The task's file, from the root of the tracker's repository.
  public package(set) var path: String
  public package(set) var problems: [Problem] = []

  package init(id: UniqueID, name: String, path: String) {
    self.id = id
    self.name = name
    self.path = path
  }

  /// Whether the task is neither done nor abandoned. One whose status cannot be read counts as open.
  public var isOpen: Bool { status?.isTerminal != true }

  /// What to call the task in a message or a command: `T-42`, or the start of its UUID while it is provisional.
  public var label: String { number.map(TaskNumber.label) ?? id.short }

  /// The metadata key that holds the number which a task had to give up.
  package static let formerNumberKey = "transit.previousNumber"

  /// The metadata key that holds an imported task's identity in its source.
  package static let importKey = "import.id"

  package var formerNumber: Int? { metadata[Self.formerNumberKey].flatMap(TaskNumber.parse) }

  /// The status for a message, which has to say something even if it could not be read.
  package var statusName: String { status?.rawValue ?? "unreadable" }

  package func isOverdue(on today: Day) -> Bool { isOpen && due.map { $0 < today } == true }

  package var lifecycle: Lifecycle {
    get { Lifecycle(status: status, lastChange: lastStatusChangeDate, completion: completionDate) }
    set { (status, lastStatusChangeDate, completionDate) = (newValue.status, newValue.lastChange, newValue.completion) }
  }

  /// What a search looks through besides the name and the comments.
  package var searchedDetails: [String] {
    [description] + tags.map { "#" + $0 } + metadata.sorted(by: <).map { "\($0): \($1)" }
  }

  /// Whether `left` was created before `right`. Ties are broken the same way in every clone.
  package static func creationOrder(_ left: TransitTask, _ right: TransitTask) -> Bool {
    (left.creationDate ?? .distantPast, left.path) < (right.creationDate ?? .distantPast, right.path)
  }
}

extension String {
  /// What two spellings of one tag share: case does not count, and neither does the `#` that tags are shown with.
  package var tagKey: String { String(withShortMarkRuns.trimmingPrefix("#")).caseFolded }

  package func isSameTag(as other: String) -> Bool { tagKey == other.tagKey }
}

/// How task numbers are written.
package enum TaskNumber {
  /// Far past any real tracker, and far enough below `Int.max` that counting on cannot overflow.
  package static let largest = 999_999_999_999_999

  package static func label(_ number: Int) -> String { "T-\(number)" }

  /// Reads `T-42`, `t-42` or `42`.
  package static func parse(_ text: some StringProtocol) -> Int? {
    let digits = text.hasPrefix("T-") || text.hasPrefix("t-") ? text.dropFirst(2) : text[...]
    guard digits.utf8.allSatisfy({ (0x30...0x39).contains($0) }), let number = Int(digits) else { return nil }
    return (1...largest).contains(number) ? number : nil
  }
}
