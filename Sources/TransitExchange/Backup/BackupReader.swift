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
    let values = Array(try source.jsonItems().prefix(2))
    guard values.count == 1, case let root = values[0].value, let version = root["version"]?.integer, version > 0,
      root["tasks"]?.items != nil
    else {
      throw .refusal(at: source.place(line: 1), "This is not a Transit backup, which has a \"version\" and \"tasks\".")
    }
    guard version <= BackupWriter.version else {
      throw .refusal(
        at: source.name,
        "This backup is of version \(version), and this Transit knows version \(BackupWriter.version).",
        fix: "Upgrade Transit.")
    }
    (isPartial, self.zone) = (root["partial"]?.bool == true, zone)
    memoryNeeded = source.bytes.count

    var seen: Set<String> = []
    for kind in [Layout.Kind.project, .task, .comment] {
      for (index, value) in root.list(kind.rawValue).enumerated() {
        do throws(TransitError) {
          let key = try read(Entry(value: value, kind: kind))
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

  /// Adds an entry to the backup, and returns what no other may share with it.
  private mutating func read(_ entry: Entry) throws(TransitError) -> String {
    switch entry.kind {
    case .project:
      let file = try project(entry)
      backup.projects.append(file)
      projectIDs.insert(file.project.id)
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

  private func project(_ entry: Entry) throws(TransitError) -> ProjectFile {
    let (id, name) = (try entry.id("projectId"), try entry.required("name"))
    let file = ProjectFile(
      try entry.document(),
      path: try entry.path() ?? Layout.projectPath(stem: Slug.make(from: name, fallback: "project-" + id.short)))
    let stated = Project(
      id: id, stem: file.project.stem, name: name,
      description: try entry.text("description") ?? file.project.description,
      color: try entry.text("color").map(ProjectColor.init) ?? file.project.color, gitRepo: try entry.text("gitRepo"))
    return stated == file.project ? file : try file.storing(stated)
  }

  private func task(_ entry: Entry) throws(TransitError) -> Backup.Task {
    let (id, name) = (try entry.id("taskId"), try entry.required("name"))
    let number = entry.value.text("displayId").map(TaskNumber.parse)
    guard number != .some(nil) else { throw entry.refusal("displayId", "a task number") }
    let project = entry.value.value("projectId") == nil ? nil : try entry.id("projectId")
    guard project.map(projectIDs.contains) != false else {
      throw entry.refusal("projectId", "a project of this backup")
    }
    var file = TaskFile(
      try entry.document(), path: try entry.path() ?? Layout.taskPath(name: name, number: number ?? nil, id: id),
      zone: zone)

    var values = file.values
    if file.foreignID == nil { values.id = id }
    if name != file.name || file.lacks(.name) {
      try TaskEdit.validate(name: name, of: "task")
      values.name = name
    }
    values.lifecycle.status = try entry.text("status").map(Status.init(typed:)) ?? values.lifecycle.status
    values.type = try entry.text("type").map(TaskType.init(typed:)) ?? values.type
    if entry.value["description"] != nil { values.description = try entry.text("description") ?? "" }
    if entry.value["due"] != nil { values.due = try entry.text("due").map(WrittenDate.init(typed:))?.day }
    if let tags = entry.value.value("tags") {
      guard let texts = tags.items?.compactMap(\.string), texts.count == tags.items?.count else {
        throw entry.refusal("tags", "an array of strings")
      }
      values.tags = texts
    }
    if let metadata = entry.value.value("metadata") {
      guard let pairs = metadata.pairs, pairs.allSatisfy({ $0.value.string != nil }) else {
        throw entry.refusal("metadata", "an object of strings")
      }
      values.metadata = Dictionary(pairs.map { ($0, $1.string ?? "") }) { $1 }
    }
    try entry.update(&values.creationDate, from: .creationDate)
    try entry.update(&values.lifecycle.lastChange, from: .lastStatusChangeDate)
    try entry.update(&values.lifecycle.completion, from: .completionDate)
    try entry.update(&values.modificationDate, from: .modificationDate)
    if file.document.isWritable { file = try file.with(values) }
    return Backup.Task(id: id, number: number ?? nil, project: project, file: file)
  }

  private func comment(_ entry: Entry) throws(TransitError) -> (path: String, bytes: [UInt8]) {
    let document = try entry.document()
    let old = CommentFile(document, path: "", zone: zone).comment
    var date = old.date
    try entry.update(&date, from: .date)
    let stated = TaskComment(
      author: try entry.text("author"), date: date, isFromAgent: entry.value["agent"]?.bool == true,
      text: try entry.text("text") ?? "")
    let task = entry.value["path"] == nil ? try entry.id("taskId") : nil
    let given = task.map { Layout.commentPath(of: $0, id: $0.derivative([stated.text]), at: date) }
    let path = try entry.path() ?? given ?? ""
    return (path, stated == old ? document.bytes : try CommentFile.document(of: stated, path: path).bytes)
  }
}

/// One project, task or comment of a backup.
private struct Entry {
  let value: JSON
  let kind: Layout.Kind

  func text(_ key: String) throws(TransitError) -> String? {
    guard let value = value.value(key) else { return nil }
    guard let text = value.string else { throw refusal(key, "a string") }
    return text
  }

  func required(_ key: String) throws(TransitError) -> String {
    guard let text = try text(key) else { throw refusal(key, "a string") }
    return text
  }

  func id(_ key: String) throws(TransitError) -> UniqueID {
    guard let id = UniqueID(try required(key)) else { throw refusal(key, "a UUID") }
    return id
  }

  /// A backup is untrusted, so this is only ever a file of the entry's own kind under `.transit/`.
  func path() throws(TransitError) -> String? {
    guard value["path"] != nil else { return nil }
    let path = try required("path")
    let parts = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    guard Layout.kind(of: path) == kind, !path.utf8.contains(0), parts.allSatisfy({ (1...255).contains($0.count) })
    else { throw refusal("path", "a .md file under \(kind.folder)/") }
    return path
  }

  /// The entry's file, which is an array of bytes if it is not UTF-8. Empty if it has none.
  func document() throws(TransitError) -> Document {
    let numbers = value["file"]?.items?.map { $0.integer.flatMap(UInt8.init(exactly:)) }
    guard numbers?.contains(nil) != true else { throw refusal("file", "a string or an array of bytes") }
    let bytes = numbers == nil ? Array((try text("file") ?? "").utf8) : numbers?.compactMap(\.self) ?? []
    guard bytes.count <= Limits.fileBytes else { throw refusal("file", "at most 4 MiB") }
    return Document(bytes)
  }

  /// The stated dates are in whole seconds, so the file's own stands while it agrees with that.
  func update(_ date: inout Timestamp?, from field: FieldKey) throws(TransitError) {
    guard let stated = try text(field.rawValue).map(WrittenDate.init(typed:))?.moment(in: .utc) else { return }
    if stated != date, stated != date.map({ Timestamp(seconds: $0.seconds) }) { date = stated }
  }

  func refusal(_ key: String, _ expected: String) -> TransitError {
    TransitError(
      .invalidInput, "\"\(key)\" must be \(expected), and is \((value[key]?.plainText ?? "missing").quoted).",
      fix: "Mend it, or export the backup again.")
  }
}
