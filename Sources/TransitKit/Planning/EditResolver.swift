import TransitStore
import UnicodeText

/// Turns the names in an edit into what a file should hold: a project's stem, a person, references with their ids.
struct EditResolver {
  private let snapshot: Snapshot
  private let viewpoint: Viewpoint
  /// Tasks that are being added together, each under its draft's `key`, such as "design".
  var newTasks: [String: TaskReference] = [:]
  /// The tasks that new references lead to, and whose files do not hold their id yet.
  private var targetsWithoutID: [Snapshot.Entry] = []
  private var warnings: [String] = []

  init(for snapshot: Snapshot, loader: SnapshotLoader, fields keys: some Sequence<FieldKey>) throws {
    self.snapshot = snapshot
    viewpoint = try loader.viewpoint(of: snapshot, withMilestones: keys.contains(TaskField.milestone.key))
  }

  /// The edit for one task. What would only give a value another spelling is left out of it.
  mutating func resolved(_ edit: TaskEdit, for task: TransitTask) throws(TransitError) -> TaskEdit {
    var result = edit
    for field in Field.all {
      switch edit.fields[field.key] {
      case .set(let value):
        let new = try lookUp(value, of: field)
        if Self.task(task, has: new, in: field) {
          result.fields[field.key] = nil
        } else {
          try new.project?.requireActive()
          result.fields[field.key] = .set(field.kind == .project ? new.asStated : new)
        }
      case .items(let adding, let removing) where field.kind == .links:
        result.fields[field.key] = try change(adding: adding, removing: removing, in: task.links(in: field))
      case .items, .entries, .clear, nil:
        break
      }
    }
    return result
  }

  /// Stores the ids that the new references rely on, and hands over the warnings.
  func finish(in transaction: inout Transaction) throws {
    try transaction.storeIDs(of: targetsWithoutID)
    transaction.warnings += warnings
  }

  /// A value with the project, person, milestone or tasks in it looked up.
  mutating func lookUp(_ value: FieldValue, of field: Field) throws(TransitError) -> FieldValue {
    switch field.kind {
    case .project:
      return .project(try viewpoint.projects.find(value.project?.id.description ?? value.summary))
    case .text:
      if field.key == TaskField.milestone.key { checkMilestone(named: value.summary) }
      return .text(try viewpoint.meaning(of: value.summary, in: field))
    case .link:
      return .text(try spelling(ofNew: value.summary, in: field))
    case .links:
      var spellings: [String] = []
      for reference in value.texts { spellings.append(try spelling(ofNew: reference, in: field)) }
      return .set([].addingNewItems(spellings))
    case .choice, .day, .set, .map:
      return value
    }
  }

  /// Where milestones have files, a name without one may well be a slip.
  private mutating func checkMilestone(named name: String) {
    let milestones = viewpoint.milestones
    guard let milestone = milestones.milestone(named: name) else {
      if !milestones.isEmpty { warnings.append("No milestone has the name \(name.quoted), so it is a plain label.") }
      return
    }
    if milestone.isClosed { warnings.append("The milestone \(milestone.name.quoted) is closed.") }
  }

  private static func task(_ task: TransitTask, has value: FieldValue, in field: Field) -> Bool {
    switch field.kind {
    case .project: task.project == value.project
    case .link: task.links(in: field).first?.spelling == value.text
    case .choice, .text, .day, .set, .map, .links: false
    }
  }

  private mutating func change(adding: [String], removing: [String], in links: [TaskLink]) throws(TransitError)
    -> FieldEdit
  {
    var added: [String] = []
    for reference in adding { added.append(try spelling(ofNew: reference, in: TaskField.blockedBy.field)) }
    var removed: [String] = []
    for reference in removing { removed += try spellings(of: reference, among: links) }
    if let both = added.first(where: Set(removed).contains) { throw FieldEdit.contradiction(both) }
    return .items(adding: [].addingNewItems(added), removing: Set(removed).sorted())
  }

  private mutating func spelling(ofNew reference: String, in field: Field) throws(TransitError) -> String {
    if let new = newTasks[reference] { return new.description }
    let entry = try snapshot.find(reference)
    if !entry.hasStoredID { targetsWithoutID.append(entry) }
    if field.kind == .links, entry.task.status == .abandoned {
      warnings.append("\(entry.task.label) is abandoned, so it blocks until it is done or removed.")
    }
    return TaskReference(to: entry.task.id, number: entry.task.number).description
  }

  /// The links that a user means by a reference. One that leads nowhere can be named too, by what its file says.
  private func spellings(of reference: String, among links: [TaskLink]) throws(TransitError) -> [String] {
    let typed = ReferenceList([reference])
    let broken = links.filter { $0.foundID == nil && typed.contains($0.text) }
    guard broken.isEmpty else { return broken.map(\.text) }
    let id = try snapshot.find(reference).task.id
    return links.filter { $0.foundID == id }.map(\.spelling)
  }
}
