import TransitKit
import UnicodeText

/// The tasks that the tracker has before an import.
struct HeldTasks {
  let all: [TransitTask]
  private let places: [UniqueID: Int]
  private let projectNames: [String: String]

  init(_ tasks: [TransitTask]) {
    all = tasks
    places = Dictionary(zip(tasks.map(\.id), 0...)) { first, _ in first }
    let projects = Set(tasks.compactMap(\.project))
    projectNames = Dictionary(projects.map { ($0.stem.caseFolded, $0.name) }) { first, _ in first }
  }

  subscript(id: UniqueID) -> TransitTask? { places[id].map { all[$0] } }

  /// A project's name, where the user may have given the stem of its file.
  func projectName(of spelling: String) -> String { projectNames[spelling.caseFolded] ?? spelling }

  func imported(from format: ImportFormat) -> [TransitTask] {
    all.filter { task in
      if let identity = task.metadata[MetadataKey.importID] { return identity.hasPrefix(format.rawValue + ":") }
      // A row that has a UUID needs no other identity.
      return format == .csv && task.metadata["import.number"] != nil
    }
  }
}
