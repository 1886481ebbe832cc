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
    let resolutions = try Tracker.locateConflicts(in: session.context).resolver.resolve()
    try session.result(.array(resolutions.map(JSON.init))) {
      guard !resolutions.isEmpty else { return ["Nothing under .transit/ is in conflict"] }
      return resolutions.map { Line($0.path, .bold) + Line("  " + outcome(of: $0)) }
    }
  }

  private static func outcome(of resolution: Resolution) -> String {
    switch resolution.kind {
    case .merged: "kept the later write"
    case .keptBoth: "two tasks; the other is now \(resolution.otherPath ?? "")"
    case .followedMove: "one side had moved it; kept the later write at \(resolution.otherPath ?? "")"
    case .keptEdit: "kept the edit over the deletion"
    case .keptYours: "kept as you settled it"
    case .removed: "removed on both sides"
    }
  }
}
