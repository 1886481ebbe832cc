import Platform
import TransitStore
import UnicodeText

/// A tracker's files as they read together at one moment.
struct Snapshot {
  /// A task and the file that it came from.
  struct Entry {
    var task: TransitTask
    let file: TaskFile
    let source: Store.Source
    /// Whether the file's number is wrong, so that a repair should give it another.
    var needsNewNumber = false

    var bytes: [UInt8]? { source.bytes }

    /// Whether the file holds the task's id, which it must before a claim may rely on that id.
    var hasStoredID: Bool { file.values.id == task.id }

    /// The number in the file, unless the file is a copy and that number the original's.
    var statedNumber: Int? { file.values.id == nil || hasStoredID ? file.values.number : nil }

    /// Whether the task has no number, and its file could take one.
    var awaitsNumber: Bool {
      task.number == nil && file.document.isWritable
        && !file.problems.contains { $0.field == .id || $0.field == .displayId }
    }
  }

  /// By path.
  var entries: [Entry]
  let projects: ProjectSet
  /// What is wrong with files other than tasks.
  let otherProblems: [Problem]

  func entry(withID id: UniqueID) -> Entry? { entries.first { $0.task.id == id } }
  func entry(at path: String) -> Entry? { entries.first { FilePath($0.task.path) == FilePath(path) } }

  var problems: [Problem] { otherProblems + entries.flatMap(\.task.problems) }

  /// The numbers that the files hold, oldest task first.
  var statedClaims: [Claim] {
    entries.filter { $0.statedNumber != nil }.sorted { TransitTask.creationOrder($0.task, $1.task) }
      .compactMap { entry in entry.statedNumber.map { Claim(number: $0, task: entry.task.id) } }
  }
}

/// The project files.
struct ProjectSet {
  let files: [(file: ProjectFile, source: Store.Source)]
  /// By name.
  let all: [Project]
  let skipped: [Problem]

  init(sources: [Store.Source], skipped: [Problem]) {
    let read = sources.map { ProjectFile($0.document, path: $0.path) }
    let counts = Dictionary(read.map { ($0.project.id, 1) }, uniquingKeysWith: +)
    // A copied file is a project of its own, with the id that its stem gives.
    files = zip(read, sources).map { file, source in
      (counts[file.project.id] == 1 ? file : ProjectFile(source.document, path: source.path, ignoringID: true), source)
    }
    all = files.map(\.file.project).sorted { ($0.name.caseFolded, $0.stem) < ($1.name.caseFolded, $1.stem) }
    self.skipped = skipped
  }

  var problems: [Problem] { skipped + files.flatMap(\.file.problems) }

  /// The project that a task file belongs to, or why it has none.
  func project(of file: TaskFile) -> (project: Project?, problem: Problem?) {
    func problem(_ cause: String, fix: String) -> (Project?, Problem?) {
      (nil, Problem(path: file.path, line: file.line(of: .project), field: .project, cause: cause, fix: fix))
    }
    var choices: String {
      all.isEmpty
        ? "Add one with `transit project add NAME`." : "Set `project:` to \(all.prefix(8).map(\.stem).listed("or"))."
    }
    guard let reference = file.values.project else {
      if !file.lacks(.project) { return (nil, nil) }
      return all.count == 1 ? (all[0], nil) : problem("The task names no project.", fix: choices)
    }
    if let project = all.first(where: { $0.stem == reference }) { return (project, nil) }
    do {
      return (try all.find(reference), nil)
    } catch {
      return problem(error.cause, fix: choices)
    }
  }
}

extension TransitTask {
  /// The task as its own file tells it. Dates that the file leaves out stay nil.
  init(_ file: TaskFile, projects: ProjectSet) {
    self.init(id: file.id, name: file.name, path: file.path)
    let (values, found) = (file.values, projects.project(of: file))
    number = values.number
    description = values.description
    status = file.status
    type = file.type
    project = found.project
    tags = values.tags
    due = values.due
    metadata = values.metadata
    creationDate = values.creationDate
    lastStatusChangeDate = values.lifecycle.lastChange
    completionDate = status?.isTerminal == false ? nil : values.lifecycle.completion
    modificationDate = values.modificationDate
    problems = file.problems + [found.problem].compactMap(\.self)
  }
}
