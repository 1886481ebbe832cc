import TransitStore
import UnicodeText

/// The project files.
struct ProjectSet: Sendable {
  /// A project's file, parsed and as it was read.
  struct Entry: Sendable {
    let file: ProjectFile
    let raw: RawFile
  }

  let entries: [Entry]
  /// By name.
  let all: [Project]
  /// The tracker's settings, which name the project of a task that names none.
  let config: TrackerConfig
  /// When the files were read.
  let now: Timestamp
  private let skipped: [Problem]
  /// For each of `all`, the key by which the cache knows its stem.
  private let outlineKeys: [Int64]
  /// Each of `all` as a task holds it.
  private let fieldValues: [FieldValue]

  init(_ files: [RawFile], skipped: [Problem], config: TrackerConfig, now: Timestamp) {
    let parsed = files.map { ProjectFile($0.document, path: $0.path) }
    let countsByID = Dictionary(parsed.map { ($0.project.id, 1) }, uniquingKeysWith: +)
    entries = zip(parsed, files).map { file, raw in
      guard countsByID[file.project.id] != 1 else { return Entry(file: file, raw: raw) }
      // A copied file is a project of its own, with the id that its stem gives.
      return Entry(file: ProjectFile(raw.document, path: raw.path, ignoringID: true), raw: raw)
    }
    all = entries.map(\.file.project).sorted { ($0.name.caseFolded, $0.stem) < ($1.name.caseFolded, $1.stem) }
    self.skipped = skipped
    self.config = config
    self.now = now
    outlineKeys = all.map { TaskOutline.key(ofProject: $0.stem) }
    fieldValues = all.map(FieldValue.project)
  }

  var problems: [Problem] { skipped + entries.flatMap(\.file.problems) }

  /// What Transit cannot use in the projects and the settings, although that stops nothing.
  var notices: [Problem] {
    var notices = entries.flatMap(\.file.notices) + config.notices
    do {
      _ = try config.defaultProject.map(all.find)
    } catch {
      notices.append(
        Problem(
          path: Layout.config, line: config.lineOfDefaultProject, cause: "defaultProject: \(error.cause)",
          fix: error.fix))
    }
    return notices
  }

  /// The project of a task that names none: the tracker's default, else the only one that is not archived.
  func forNewTask() throws(TransitError) -> Project {
    guard let reference = config.defaultProject else { return try all.only() }
    do {
      return try all.find(reference)
    } catch {
      throw error.located(at: "defaultProject in \(Layout.config)")
    }
  }

  /// The place in `all` of the project that a task names. Nil unless its file names it by the exact stem.
  func position(of outline: TaskOutline) -> Int? { outlineKeys.firstIndex(of: outline.projectKey) }

  /// The task in a file of a scan, if its values are in the cache and it names its project by the stem.
  func cachedTask(at index: Int, of scan: TaskScan, zone: Zone) -> TransitTask? {
    guard let outline = scan.outline(at: index), let position = position(of: outline) else { return nil }
    guard var values = scan.values(at: index, zone: zone), let name = values.name else { return nil }
    values.fields[TaskField.project.key] = fieldValues[position]
    var task = TransitTask(values, id: outline.id, name: name, path: scan.path(at: index), now: now)
    task.fileNotices = scan.notices(at: index)
    return task
  }

  /// The task in a file, if that is complete and spelled exactly as Transit writes it. This is the quick way to read one.
  func canonicalTask(in bytes: [UInt8], at path: String) -> TransitTask? {
    guard var values = TaskFile.Values(canonical: bytes), let id = values.id, let name = values.name else { return nil }
    guard let position = all.firstIndex(where: { $0.stem == values.project }) else { return nil }
    values.fields[TaskField.project.key] = fieldValues[position]
    return TransitTask(values, id: id, name: name, path: path, now: now)
  }

  /// The project that a task's file belongs to. Nil if its `project` cannot be read, which the file itself reports.
  fileprivate func project(of file: TaskFile) throws(TransitError) -> Project? {
    guard let reference = file.values.project else {
      guard file.lacks(TaskField.project.key) else { return nil }
      if all.count == 1 { return all[0] }
      if let project = try? forNewTask() { return project }
      throw TransitError(.projectNotFound, "The task names no project.", fix: advice)
    }
    if let project = all.first(where: { $0.stem == reference }) { return project }
    do {
      return try all.find(reference)
    } catch {
      throw TransitError(error.code, error.cause, fix: advice)
    }
  }

  private var advice: String {
    guard !all.isEmpty else { return "Add one with `transit project add NAME`." }
    return "Set `project:` to \(all.prefix(8).map(\.stem).listed("or"))."
  }
}

extension TransitTask {
  /// The task as its own file tells it. Dates that the file leaves out stay nil.
  init(_ file: TaskFile, projects: ProjectSet) {
    var values = file.values
    var problems = file.problems
    values.lifecycle.status = file.status
    for field in Field.all { values.fields[field.key] = file.value(of: field) }
    let key = TaskField.project.key
    do {
      values.fields[.project] = try projects.project(of: file)
    } catch {
      values.fields[key] = nil
      problems.append(
        Problem(path: file.path, line: file.line(of: key), field: key, cause: error.cause, fix: error.fix))
    }
    self.init(values, id: file.id, name: file.name, path: file.path, now: projects.now)
    self.problems = problems
    fileNotices = file.notices
    isDamaged = !file.document.isWritable
  }

  /// - Parameter values: With the project looked up.
  fileprivate init(_ values: TaskFile.Values, id: UniqueID, name: String, path: String, now: Timestamp) {
    self.init(id: id, name: name, path: path)
    number = values.number
    description = values.description
    lifecycle = values.lifecycle
    creationDate = values.creationDate
    // A date that is still to come is not one that `approve` has set.
    let latest = max(now, values.modificationDate ?? now)
    if let approval = values.approvalDate, approval <= latest { approvalDate = approval }
    modificationDate = values.modificationDate
    fields = values.fields
    if status?.isTerminal == false { completionDate = nil }
  }
}
