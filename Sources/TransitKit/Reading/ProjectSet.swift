import TransitStore
import UnicodeText

/// The project files.
struct ProjectSet: Sendable {
  let files: [(file: ProjectFile, source: Store.Source)]
  /// By name.
  let all: [Project]
  let skipped: [Problem]
  /// For each of `all`, what stands for its stem in an outline.
  private let keys: [Int64]

  init(sources: [Store.Source], skipped: [Problem]) {
    let read = sources.map { ProjectFile($0.document, path: $0.path) }
    let counts = Dictionary(read.map { ($0.project.id, 1) }, uniquingKeysWith: +)
    // A copied file is a project of its own, with the id that its stem gives.
    files = zip(read, sources).map { file, source in
      (counts[file.project.id] == 1 ? file : ProjectFile(source.document, path: source.path, ignoringID: true), source)
    }
    all = files.map(\.file.project).sorted { ($0.name.caseFolded, $0.stem) < ($1.name.caseFolded, $1.stem) }
    self.skipped = skipped
    keys = all.map { TaskOutline.key(ofProject: $0.stem) }
  }

  /// The place in `all` of the project whose very stem the task's file has.
  func position(of outline: TaskOutline) -> Int? { keys.firstIndex(of: outline.projectKey) }

  /// The task in a file of a scan, if the file has an outline and names its project by the stem.
  func task(at index: Int, of scan: TaskScan, zone: Zone) -> TransitTask? {
    guard let outline = scan.outline(at: index), let project = position(of: outline) else { return nil }
    let values = scan.values(at: index, zone: zone)
    return TransitTask(
      values, id: outline.id, name: values.name ?? "", project: all[project], path: scan.path(at: index))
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
    let found = projects.project(of: file)
    var values = file.values
    (values.lifecycle.status, values.type) = (file.status, file.type)
    self.init(values, id: file.id, name: file.name, project: found.project, path: file.path)
    problems = file.problems + [found.problem].compactMap(\.self)
  }

  fileprivate init(_ values: TaskFile.Values, id: UniqueID, name: String, project: Project?, path: String) {
    self.init(id: id, name: name, path: path)
    (number, description, lifecycle, type, self.project) = (
      values.number, values.description, values.lifecycle, values.type, project
    )
    (tags, due, metadata) = (values.tags, values.due, values.metadata)
    (creationDate, modificationDate) = (values.creationDate, values.modificationDate)
    if status?.isTerminal == false { completionDate = nil }
  }
}
