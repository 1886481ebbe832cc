import HTTP
import JSONText
import TransitKit
import TransitOperations
import TransitPresentation

/// What the page reads, by the name that it asks for.
struct PageViews {
  let live: LiveTracker
  let context: Context

  func view(named name: String, _ input: JSON) throws -> HTTPResponse {
    switch name {
    case "board": .json(BoardView(catalog: try live.catalog(in: context), context: context).json(for: input))
    case "plan": .json(PlanView(catalog: try live.catalog(in: context), context: context).json)
    case "task": .json(try DetailView(of: input["task"]?.string ?? "", in: Tracker.open(in: context)).json)
    case "inbox": .json(InboxView(report: try Tracker.open(in: context).statusReader.report(), context: context).json)
    case "preview": .json(["html": DetailView.html(of: input["text"]?.string ?? "")])
    case "tracker": .json(try state(of: Tracker.open(in: context)))
    default: .unknownPath
    }
  }

  private func state(of tracker: Tracker) throws -> JSON {
    let sync = try tracker.upkeep.syncState()
    return [
      "name": .string(tracker.workingRoot.name), "usualProject": JSON(try tracker.usualProject()?.name),
      "isOn": .bool(sync.isOn), "upstream": JSON(sync.upstream), "uncommitted": .number(sync.uncommitted),
      "unpushed": .number(sync.unpushed), "waiting": .number(sync.waiting), "hidden": .number(sync.hidden),
      "obstacle": JSON(live.fetchObstacle),
    ]
  }
}
