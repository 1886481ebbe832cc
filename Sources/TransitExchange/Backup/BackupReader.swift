import JSONText
import TransitKit
import TransitStore
import UnicodeText

/// Reads a backup strictly. Each entry's file is taken as it is, and then given any value that the entry states otherwise.
struct BackupReader {
  private(set) var backup = Backup()
  let isPartial: Bool
  private let zone: Zone
  private var projectIDs: Set<UniqueID> = []
  /// What restoring the entries that have been read will take.
  private var memoryNeeded: Int

  init(_ source: ImportSource, zone: Zone) throws(TransitError) {
    let root = try Self.root(of: source)
    isPartial = root["partial"]?.bool == true
    self.zone = zone
    memoryNeeded = source.bytes.count

    var seen: Set<String> = []
    for kind in [Layout.Kind.project, .milestone, .task, .comment] {
      for (index, value) in root.list(kind.rawValue).enumerated() {
        do throws(TransitError) {
          let key = try read(BackupEntry(value: value, kind: kind))
          guard seen.insert(kind.rawValue + key).inserted else {
            throw TransitError(.invalidInput, "\(key) is given twice.", fix: "Delete one of them.")
          }
        } catch {
          throw .refusal(at: "\(source.name), entry \(index + 1) of \"\(kind.rawValue)\"", error.cause, fix: error.fix)
        }
        try source.memory.require(memoryNeeded, for: source.name)
      }
    }
  }

  /// The one JSON object of a backup, provided that this Transit knows its version.
  private static func root(of source: ImportSource) throws(TransitError) -> JSON {
    let values = Array(try source.jsonItems().prefix(2))
    let root = values.count == 1 ? values[0].value : .null
    guard let version = root["version"]?.integer, version > 0, root["tasks"]?.items != nil else {
      throw .refusal(at: source.place(line: 1), "This is not a Transit backup, which has a \"version\" and \"tasks\".")
    }
    guard version <= BackupWriter.version else {
      let cause = "This backup is of version \(version), and this Transit knows version \(BackupWriter.version)."
      throw .refusal(at: source.name, cause, fix: "Upgrade Transit.")
    }
    return root
  }

  /// Adds an entry to the backup, and returns what no other may share with it.
  private mutating func read(_ entry: BackupEntry) throws(TransitError) -> String {
    switch entry.kind {
    case .project:
      let file = try project(entry)
      backup.projects.append(file)
      projectIDs.insert(file.project.id)
      charge(for: file.document)
      return file.path
    case .milestone:
      let file = try milestone(entry)
      backup.milestones.append(file)
      charge(for: file.document)
      return file.path
    case .task:
      let task = try task(entry)
      backup.tasks.append(task)
      charge(for: task.file.document)
      return task.id.description
    case .comment:
      let comment = try comment(entry)
      backup.comments.append(comment)
      memoryNeeded += MemoryBudget.Cost.comment + comment.bytes.count * MemoryBudget.Cost.writtenByte
      return comment.path
    }
  }

  private mutating func charge(for document: Document) {
    memoryNeeded += MemoryBudget.Cost.task + document.bytes.count * MemoryBudget.Cost.writtenByte
    memoryNeeded += document.valueCount * MemoryBudget.Cost.value
  }

  private func project(_ entry: BackupEntry) throws(TransitError) -> ProjectFile {
    let id = try entry.id("projectId")
    let name = try entry.required("name")
    let usualPath = Layout.path(of: .project, stem: Slug.make(from: name, fallback: "project-" + id.short))
    let file = ProjectFile(try entry.document(), path: try entry.path() ?? usualPath)
    var stated = Project(
      id: id, stem: file.project.stem, name: name,
      description: try entry.text("description") ?? file.project.description,
      color: try entry.text("color").map(ProjectColor.init) ?? file.project.color, gitRepo: try entry.text("gitRepo"))
    stated.isArchived = entry.value["archived"]?.bool ?? file.project.isArchived
    return stated == file.project ? file : try file.storing(stated)
  }

  private func milestone(_ entry: BackupEntry) throws(TransitError) -> MilestoneFile {
    let name = try entry.required("name")
    let usualPath = Layout.path(of: .milestone, stem: Layout.stem(forMilestoneNamed: name))
    let file = MilestoneFile(try entry.document(), path: try entry.path() ?? usualPath)
    var stated = file.milestone
    stated.name = name
    if let status = try entry.text("status") { stated.isClosed = try MilestoneFile.isClosed(status) }
    stated.due = try entry.value(of: TaskField.due.field, inFile: stated.due.map(FieldValue.day))?.day
    if entry.states("description") { stated.description = try entry.text("description") ?? "" }
    return stated == file.milestone && entry.states("file") ? file : try file.storing(stated)
  }

  private func task(_ entry: BackupEntry) throws(TransitError) -> Backup.Task {
    let id = try entry.id("taskId")
    let name = try entry.required("name")
    let number = try entry.number()
    let project = try entry.text("projectId") == nil ? nil : entry.id("projectId")
    if let project, !projectIDs.contains(project) { throw entry.refusal("projectId", "a project of this backup") }

    let document = try entry.document()
    let path = try entry.path() ?? Layout.taskPath(name: name, number: number, id: id)
    var file = TaskFile(document, path: path, zone: zone)
    let values = try Self.values(of: entry, id: id, name: name, over: file)
    if file.document.isWritable { file = try file.with(values) }
    return Backup.Task(id: id, number: number, project: project, file: file)
  }

  /// A file's values, with each that the entry states otherwise.
  private static func values(of entry: BackupEntry, id: UniqueID, name: String, over file: TaskFile)
    throws(TransitError) -> TaskFile.Values
  {
    var values = file.values
    if file.foreignID == nil { values.id = id }
    if name != file.name || file.lacks(.name) {
      try TaskEdit.validate(name: name, of: "task")
      values.name = name
    }
    if let status = try entry.text("status") { values.lifecycle.status = try Status(typed: status) }
    if entry.states("description") { values.description = try entry.text("description") ?? "" }
    for field in Field.all { values.fields[field.key] = try entry.value(of: field, inFile: values.fields[field.key]) }
    for key in TaskFile.Values.dateKeys { values[date: key] = try entry.date(key, inFile: values[date: key]) }
    return values
  }

  private func comment(_ entry: BackupEntry) throws(TransitError) -> (path: String, bytes: [UInt8]) {
    let document = try entry.document()
    let inFile = CommentFile(document, path: "", zone: zone).comment
    let stated = TaskComment(
      author: try entry.text("author"), date: try entry.date(.date, inFile: inFile.date),
      isFromAgent: entry.value["agent"]?.bool == true, text: try entry.text("text") ?? "")
    let path: String
    if let own = try entry.path() {
      path = own
    } else {
      let task = try entry.id("taskId")
      path = Layout.commentPath(of: task, id: task.derivative([stated.text]), at: stated.date)
    }
    guard stated != inFile else { return (path, document.bytes) }
    return (path, try CommentFile.document(of: stated, path: path).bytes)
  }
}
