import UnicodeText

/// Changes to a task. Whatever is left unset stays as it is.
public struct TaskEdit: Equatable, Sendable {
  /// What to do with the due date.
  public enum DueChange: Equatable, Sendable {
    case set(Day)
    case clear

    /// Reads a date, which may be relative, or `none`.
    package init(typed text: String, today: Day) throws(TransitError) {
      self = text.trimmed.lowercased() == "none" ? .clear : .set(try Day(typed: text, today: today))
    }
  }

  public var name: String?
  /// An empty description removes it.
  public var description: String?
  public var status: Status?
  public var type: TaskType?
  /// A project's UUID, file stem or name.
  public var project: String?
  public var due: DueChange?
  public var tagsToAdd: [String] = []
  public var tagsToRemove: [String] = []
  public var metadataToSet: [String: String] = [:]
  public var metadataToRemove: [String] = []

  /// The tags to have in place of all that there are.
  package var tags: [String]?
  /// The description that the new one was made from. Changes made since then are merged with it.
  package var descriptionBase: String?

  public init() {}

  package init(status: Status) { self.status = status }

  /// Refuses values that no task may have, and changes that contradict each other.
  package func validate() throws(TransitError) {
    if let name { try Self.validate(name: name, of: "task") }
    if (tagsToAdd + (tags ?? [])).contains(where: \.isBlank) {
      throw TransitError(.invalidInput, "The tag \"\" is blank.", fix: "Give the tag some text.")
    }
    if metadataToSet.keys.contains(where: \.isBlank) {
      throw TransitError(.invalidInput, "The metadata key \"\" is blank.", fix: "Write it like git.branch=main.")
    }
    let both = tagsToAdd.first(where: Set(tagsToRemove).contains) ?? metadataToRemove.first { metadataToSet[$0] != nil }
    if let both {
      throw TransitError(.invalidInput, "\(both.quoted) is both added and removed.", fix: "Ask for one or the other.")
    }
  }

  package static func validate(name: String, of owner: String) throws(TransitError) {
    if name.hasTooManyMarksInARow {
      throw TransitError(
        .invalidInput, "The name has more than \(String.mostMarksInARow) combining marks in a row.", fix: "Remove some."
      )
    }
    if name.isBlank {
      throw TransitError(.invalidInput, "The name \(name.quoted) is blank.", fix: "Give the \(owner) a name.")
    }
    if name.utf8.count > Limits.nameCharacters, name.count > Limits.nameCharacters {
      throw TransitError(
        .invalidInput, "The name \(name.quoted) has \(name.count) characters.",
        fix: "Keep it to 1,000 and put the rest in the description.")
    }
  }
}

/// A task to be added. It starts as an idea.
public struct TaskDraft: Equatable, Sendable {
  public var name: String
  public var type: TaskType
  /// A project's UUID, file stem or name. Nil means the repository's linked project, else the only one.
  public var project: String?
  public var description = ""
  public var tags: [String] = []
  public var due: Day?
  public var metadata: [String: String] = [:]

  public init(name: String, type: TaskType = .feature, project: String? = nil) {
    self.name = name
    self.type = type
    self.project = project
  }

  /// The draft as the edit that fills an empty file.
  package var edit: TaskEdit {
    var edit = TaskEdit(status: .idea)
    edit.name = name
    edit.type = type
    edit.description = description
    edit.tagsToAdd = tags
    edit.due = due.map { .set($0) }
    edit.metadataToSet = metadata
    return edit
  }
}
