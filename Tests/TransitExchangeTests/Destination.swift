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

  func backup() throws -> String { try ExportFormat.json.text(of: .everything, in: tracker) }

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
