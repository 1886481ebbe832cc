import Foundation
import TestSupport

/// `next` beside `list` on a tracker with many links, and what a very long chain of links costs.
struct PlanningTimes {
  private static let size = 10_000
  private static let rounds = 21

  func measure() throws -> String {
    try [manyLinks(), chains()].joined(separator: "\n\n")
  }

  /// 30% of the tasks are open. Nine in ten have a parent, and the other links are blockers among earlier tasks.
  private func manyLinks() throws -> String {
    var random = SeededRandom(seed: Self.size)
    var tasks = (0..<Self.size).map { PlannedTask(isOpen: $0 % 10 < 3) }
    for index in tasks.indices where !index.isMultiple(of: 10) { tasks[index].parent = index - index % 10 }
    var linkCount = tasks.count { $0.parent != nil }
    while linkCount < 2 * Self.size {
      let task = random.number(10...Self.size - 1)
      // A blocker in an earlier family makes no cycle.
      let blocker = random.number(0...task - task % 10 - 1)
      if tasks[task].blockers.insert(blocker).inserted { linkCount += 1 }
    }
    for index in tasks.indices { tasks[index].priority = random.pick(["urgent", "high", "low", "", ""]) }
    let repo = try tracker(of: tasks)
    guard try !repo.json([TaskJSON].self, "next").isEmpty, try !repo.transit("list", "--blocked").text.isEmpty else {
      throw Folder.Failure(description: "The plan should have both ready and blocked tasks.")
    }

    let commands = ["list", "next", "list --ready", "list --json", "show T-12", "tree"]
    let medians = try medians(of: commands, in: repo)
    let rows = zip(commands, medians).map { "| `\($0)` | \($1.text) | \(($1 / medians[0]).ratio) |" }
    let heading = "\(Self.size) tasks with \(linkCount) links:\n\n| | ms | Times `list` |\n|---|--:|--:|\n"
    return heading + rows.joined(separator: "\n")
  }

  /// Linear time shows as a ratio of 4 at most, and quadratic time as 16.
  private func chains() throws -> String {
    let commands = ["list", "next", "show T-1", "tree"]
    var lines = ["| Chain | Command | ms at \(Self.size / 4) | ms at \(Self.size) | Ratio |", "|---|---|--:|--:|--:|"]
    for isOfParents in [false, true] {
      let short = try medians(of: commands, in: chain(of: Self.size / 4, isOfParents: isOfParents))
      let long = try medians(of: commands, in: chain(of: Self.size, isOfParents: isOfParents))
      for (index, command) in commands.enumerated() {
        let times = "\(short[index].text) | \(long[index].text) | \((long[index] / short[index]).ratio)"
        lines.append("| \(isOfParents ? "Parents" : "Blockers") | `\(command)` | \(times) |")
      }
    }
    return lines.joined(separator: "\n")
  }

  /// Open tasks, each of which names the next.
  private func chain(of length: Int, isOfParents: Bool) throws -> Folder {
    var tasks = (0..<length).map { _ in PlannedTask(isOpen: true) }
    for index in tasks.indices.dropLast() {
      if isOfParents { tasks[index].parent = index + 1 } else { tasks[index].blockers = [index + 1] }
    }
    return try tracker(of: tasks)
  }

  private func medians(of commands: [String], in repo: Folder) throws -> [Duration] {
    let runs = commands.map { command in
      Run(in: repo) { _ in ["transit"] + command.split(separator: " ").map(String.init) }
    }
    return try Run.medians(of: runs, rounds: Self.rounds)
  }

  private func tracker(of tasks: [PlannedTask]) throws -> Folder {
    func reference(to index: Int) -> String { "T-\(index + 1) (\(tasks[index].id.prefix(8)))" }
    var csv = "taskId,name,description,status,project,creationDate,lastStatusChangeDate,priority,parent,blockedBy\n"
    let description = String(repeating: "Some words about it. ", count: 14)
    for (index, task) in tasks.enumerated() {
      let date = Date(timeIntervalSince1970: Double(1_700_000_000 + index * 60)).formatted(.iso8601)
      let cells = [
        task.id, "Task \(index + 1)", description, task.isOpen ? "idea" : "done", "Web", date, date, task.priority,
        task.parent.map(reference) ?? "", task.blockers.sorted().map(reference).joined(separator: ";"),
      ]
      csv += cells.joined(separator: ",") + "\n"
    }
    let repo = try Sandbox().repository()
    try repo.transit("init")
    try repo.with(input: csv.utf8).transit("import", "-", "--from", "csv")
    try repo.commitAll("Import", hooks: false)
    try Workload.settle(repo)
    return repo
  }
}

/// A task of a made-up plan. It names others by their places in the plan.
private struct PlannedTask {
  let id = UUID().uuidString.lowercased()
  let isOpen: Bool
  var priority = ""
  var parent: Int?
  var blockers: Set<Int> = []
}
