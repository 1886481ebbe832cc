import JSONText
import TransitKit
import UnicodeText

/// How the page spells its writes. Fields have the keys that they have in intents, and are read in the same way.
extension BoardWrite {
  private static let tasks = Parameter<[UniqueID]>(name: "tasks", schema: .null, expected: "an array of UUIDs") {
    json in
    let ids = json.items?.compactMap { $0.string.flatMap(UniqueID.init) } ?? []
    return !ids.isEmpty && ids.count == json.items?.count ? ids : nil
  }
  private static let name = Parameter.clearable("name", nil)
  private static let text = Parameter.clearable("text", nil)
  private static let descriptionBase = Parameter.clearable("descriptionBase", nil)
  private static let position = Parameter.count("position")
  private static let isOn = Parameter.flag("on")
  private static let branch = Parameter.text("branch")
  /// A project's UUID or a milestone's name. Without it, a new one is added.
  private static let existing = Parameter.text("existing")
  private static let color = Parameter.text("color")
  private static let gitRepo = Parameter.clearable("gitRepo", nil)
  private static let due = Parameter.clearable("due", nil)
  private static let isClosed = Parameter.flag("closed")

  package init(named kind: String, input: JSON, today: Day) throws {
    func read(_ parameters: ParameterUse...) throws -> Arguments { try Arguments(input, for: parameters) }
    let tasks = Self.tasks
    switch kind {
    case "add": self = try Self.addition(input, today: today)
    case "edit": self = try Self.edit(input, today: today)
    case "project": self = try Self.project(input)
    case "milestone": self = try Self.milestone(input, today: today)
    case "move":
      let arguments = try read(tasks.required, Parameter.status().required)
      self = try .move(arguments.value(tasks), to: Status(typed: arguments.value(.status())))
    case "comment", "reject":
      let arguments = try read(tasks.required, Self.text.required)
      let (ids, text) = try (arguments.value(tasks), arguments.value(Self.text))
      self = kind == "comment" ? .comment(ids, text) : .reject(ids, comment: text)
    case "tick":
      let arguments = try read(tasks.required, Self.text.required, Self.position.required, Self.isOn.required)
      let items = try [ChecklistEdit.Selection.seen(arguments.value(Self.text), at: arguments.value(Self.position))]
      let edit = try arguments.value(Self.isOn) ? ChecklistEdit(check: items) : ChecklistEdit(uncheck: items)
      self = try .checklist(arguments.value(tasks)[0], edit)
    case "take":
      let arguments = try read(tasks.required, Self.branch.optional)
      self = try .take(arguments.value(tasks)[0], from: arguments.given(Self.branch))
    case "approve": self = try .approve(read(tasks.required).value(tasks))
    case "claim": self = try .claim(read(tasks.required).value(tasks))
    case "release": self = try .release(read(tasks.required).value(tasks))
    case "set-sync": self = try .setSync(read(Self.isOn.required).value(Self.isOn))
    case "undo": self = .undo
    case "sync": self = .sync
    default:
      throw TransitError(.invalidInput, "\(kind.quoted) is not one of the page's writes.", fix: "Reload the page.")
    }
  }

  private static func addition(_ input: JSON, today: Day) throws -> BoardWrite {
    let fields = FieldParameters.creating
    let arguments = try Arguments(input, for: [name.required, Parameter.description.optional] + fields.all)
    return try .add(fields.request(from: arguments, today: today).draft(named: arguments.value(name).trimmed))
  }

  private static func edit(_ input: JSON, today: Day) throws -> BoardWrite {
    let fields = FieldParameters.updating
    let own = [tasks.required, name.optional, Parameter.description.optional, descriptionBase.optional]
    let arguments = try Arguments(input, for: own + fields.all)
    var edit = try fields.request(from: arguments, today: today).edit
    edit.name = try arguments.given(name)?.trimmed
    edit.descriptionBase = try arguments.given(descriptionBase)
    return .edit(try arguments.value(tasks), edit)
  }

  private static func project(_ input: JSON) throws -> BoardWrite {
    let id = Parameter.uuid(existing.name)
    let arguments = try Arguments(
      input, for: [id, name, .description, color, gitRepo].map(\.optional) + [isClosed.optional])
    var edit = try ProjectEdit(
      name: arguments.given(name), description: arguments.given(.description),
      color: arguments.given(color).map(ProjectColor.init), gitRepo: arguments.given(gitRepo))
    edit.isArchived = try arguments.given(isClosed)
    return try arguments.given(id).flatMap(UniqueID.init).map { .editProject($0, edit) } ?? .addProject(edit)
  }

  private static func milestone(_ input: JSON, today: Day) throws -> BoardWrite {
    let arguments = try Arguments(
      input, for: [existing, name, .description, due].map(\.optional) + [isClosed.optional])
    var edit = try MilestoneEdit(
      name: arguments.given(name), description: arguments.given(.description), isClosed: arguments.given(isClosed))
    edit.due = try arguments.given(due).map { $0.isBlank ? .clear : try TaskEdit.DueChange(typed: $0, today: today) }
    return try arguments.given(existing).map { .editMilestone($0, edit) } ?? .addMilestone(edit)
  }
}
