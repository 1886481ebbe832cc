import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let resolve = Command(
    name: "resolve", group: .git, summary: "Settle git's conflicts under .transit/", examples: ["resolve"],
    details:
      "The later write wins and the other is kept for `transit conflicts`. An edit beats a deletion, and two different "
      + "tasks are both kept. What git had in conflict is staged; finishing the merge or rebase is left to you."
  ) { _, session in
    let resolutions = try Tracker.locate(in: session.context).resolve()
    let json = resolutions.map { resolution -> JSON in
      [
        "path": .string(resolution.path), "resolution": .string(resolution.kind.rawValue),
        "otherPath": JSON(resolution.otherPath),
      ]
    }
    try session.result(.array(json)) {
      guard !resolutions.isEmpty else { return ["Nothing under .transit/ is in conflict"] }
      return resolutions.map { resolution in
        let what =
          switch resolution.kind {
          case .merged: "kept the later write"
          case .keptBoth: "two tasks; the other is now \(resolution.otherPath ?? "")"
          case .followedMove: "one side had moved it; kept the later write at \(resolution.otherPath ?? "")"
          case .keptEdit: "kept the edit over the deletion"
          case .keptYours: "kept as you settled it"
          case .removed: "removed on both sides"
          }
        return Line(resolution.path, .bold) + "  \(what)"
      }
    }
  }
}
