import TestSupport

/// A tracker with three comments on each task.
struct CommentTimes {
  let workload: Workload

  func measure() throws -> String {
    let repo = workload.repo
    let search = Run(in: repo, "transit", "search", Workload.rareWord)
    let medians = try Run.medians(of: [search, Run(in: repo, "git", "status", "--porcelain")], rounds: workload.rounds)
    let memory = try [["export"], ["doctor"], ["log"], ["search", Workload.rareWord], ["sync"]].map { command in
      "`\(command[0])` \(try Run(in: repo) { _ in ["transit"] + command }.peakMegabytes(round: 0))"
    }
    return """
      `search` takes \(medians[0].text) ms and `git status` \(medians[1].text) ms (\((medians[0] / medians[1]).ratio)×).
      Megabytes: \(memory.joined(separator: ", ")).
      """
  }
}
