import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

/// An empty tracker to import into, in this process.
struct Destination {
  let folder: Folder
  let tracker: Tracker

  init() throws {
    folder = try Sandbox().repository().at("2030-01-01T00:00:00Z")
    var context = try Context(directory: folder.path, environment: folder.environment)
    context.zone = .utc
    _ = try Initialization.run(in: context, project: nil, installsHooks: false)
    tracker = try Tracker.open(in: context)
  }

  /// Imports bytes under the name "input". `adjust` sets the import's options.
  @discardableResult
  func importing(_ bytes: some Sequence<UInt8>, _ adjust: (inout Import) -> Void = { _ in }) throws -> Import.Summary {
    var job = Import()
    adjust(&job)
    return try job.run(ImportSource(Array(bytes), name: "input"), into: tracker)
  }

  /// Writes files beside the tracker, and imports one of them or a folder.
  @discardableResult
  func importing(_ path: String, of files: [String: String]) throws -> Import.Summary {
    let top = folder.sandbox.top
    for (name, text) in files { try top.write(name, text) }
    return try Import().run(ImportSource(reading: top[path].path.string, in: tracker.context), into: tracker)
  }

  /// Each task that has links, as `name < parent: blocker, blocker`, in the order of the names.
  func links() throws -> [String] {
    let tasks = try tracker.tasks()
    func name(_ link: TaskLink) -> String { tasks.first { $0.id == link.foundID }?.name ?? "missing" }
    let lines = tasks.filter { $0.parent != nil || !$0.blockers.isEmpty }.map { task in
      let parent = task.parent.map { " < " + name($0) } ?? ""
      let blockers = task.blockers.isEmpty ? "" : ": " + task.blockers.map(name).sorted().joined(separator: ", ")
      return task.name + parent + blockers
    }
    return lines.sorted()
  }

  func backup() throws -> String { try export(.json) }

  func export(_ format: ExportFormat) throws -> String {
    var text = ""
    try format.write(.everything, of: tracker) { text += $0 }
    return text
  }

  /// The tracker's files by path. There must be some, so that two missing trackers never compare as equal.
  func files() throws -> [String: [UInt8]] {
    let files = try folder.trackerFiles()
    try #require(!files.isEmpty)
    return files
  }

  func commentTexts(on task: TransitTask) throws -> [String] { try tracker.reader.comments(on: task).map(\.text) }
}

extension [TransitTask] {
  /// The first task with this name. The test fails if there is none.
  func named(_ name: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> TransitTask {
    let task = first { $0.name == name }
    return try #require(task, "No task is named \(name).", sourceLocation: sourceLocation)
  }
}
