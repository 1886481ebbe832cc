import TestSupport

/// What a tracker on its own branch costs, beside the same tracker next to the code. Both have a remote.
struct TrackerBranchTimes {
  private static let sizes = [100, 10_000]
  /// How long the slow remote takes to answer each fetch and push.
  private static let delaySeconds = 1

  func measure() throws -> String {
    let heading = "| Tasks | | ms beside the code | ms on a branch | Ratio |\n|--:|---|--:|--:|--:|\n"
    return try heading + Self.sizes.flatMap(rows).joined(separator: "\n")
  }

  private func rows(size: Int) throws -> [String] {
    let beside = try Workload(size: size).repo
    try beside.shell(
      """
      git init -q --bare ../origin.git; git remote add origin ../origin.git; git push -qu origin main; transit sync
      cp -R . ../moved; cd ../moved; transit init --branch; git add -A; git commit -qm Move
      """)
    let moved = beside.sandbox.top["moved"]
    for folder in [beside, moved, moved.trackerCheckout] { try Workload.settle(folder) }

    func row(_ label: String, rounds: Int = 21, _ run: (Folder) -> Run) throws -> String {
      let medians = try Run.medians(of: [run(beside), run(moved)], rounds: rounds)
      return "| \(size) | \(label) | \(medians[0].text) | \(medians[1].text) | \((medians[1] / medians[0]).ratio) |"
    }
    func statusChange(in repo: Folder) -> Run {
      Run(in: repo) { round in ["transit", "move", Workload.openTask(1), round.isMultiple(of: 2) ? "spec" : "planning"]
      }
      .preparing { _ in try moved.waitForPush() }
    }
    let reads = [
      ["list"], ["list", "--json"], ["show", Workload.openTask(0)], ["search", Workload.rareWord], ["next"],
    ]
    var rows = try reads.map { command in
      try row("`\(command.filter { $0 == command[0] || $0 == "--json" }.joined(separator: " "))`") { repo in
        Run(in: repo) { _ in ["transit"] + command }
      }
    }
    rows.append(try row("A status change", statusChange))
    try moved.waitForPush()
    for (key, program) in ["uploadpack": "git-upload-pack", "receivepack": "git-receive-pack"] {
      try moved.git("config", "remote.origin.\(key)", "sleep \(Self.delaySeconds); \(program)")
    }
    rows.append(try row("The same, if the remote takes \(Self.delaySeconds) s to answer", rounds: 7, statusChange))
    try moved.waitForPush()
    return rows
  }
}
