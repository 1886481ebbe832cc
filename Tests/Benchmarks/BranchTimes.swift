import Foundation
import TestSupport

/// What 500 branches cost, beside the same tracker without them.
struct BranchTimes {
  private static let size = 10_000
  private static let branchCount = 500
  private static let rounds = 21

  private let plain: Folder
  private let branched: Folder

  init() throws {
    plain = try Workload(size: Self.size).repo
    try plain.shell("cp -R . ../branched")
    branched = plain.sandbox.top["branched"]
    let paths = Dictionary(uniqueKeysWithValues: try plain.tasks().map { ("T-\($0.displayId ?? 0)", $0.path) })
    let stream = try (0..<Self.branchCount).map { try branch($0, paths: paths) }.joined()
    try branched.with(input: stream.utf8).git("fast-import", "--quiet")
    try Workload.settle(branched)
    // git packs refs now and then. Between those times each is a file, which is the slower case.
    let refs = try branched.git("for-each-ref", "--format=%(objectname) %(refname)", "refs/remotes")
    for line in refs.split(separator: "\n") {
      let words = line.split(separator: " ")
      try branched.write(".git/\(words[1])", "\(words[0])\n")
    }
  }

  func measure() throws -> String {
    let everywhere = try branched.json([TaskJSON].self, "list", "--all-branches")
    let laterCount = everywhere.count { $0.elsewhere?.isEmpty == false }
    guard laterCount == 2 * Self.branchCount else {
      throw Folder.Failure(description: "\(laterCount) tasks are later elsewhere, and not two for each branch.")
    }
    let listing = Run(in: branched, "transit", "list", "--all-branches")
    let first = listing.preparing { _ in try branched.shell("rm .git/transit/branch-cache") }
    let firstTime = try Run.medians(of: [first], rounds: 5)[0]

    var rows = [
      try row("`list --all-branches`, beside `list`", Run(in: branched, "transit", "list"), listing),
      try row("`status`, beside `list`", Run(in: branched, "transit", "list"), Run(in: branched, "transit", "status")),
      try row("`list`") { Run(in: $0, "transit", "list") },
      try row("`show`") { Run(in: $0, "transit", "show", Workload.openTask(0)) },
      try row("A status change") { move(in: $0, afterCommit: false) },
    ]
    rows.append(try row("The same, just after a commit") { move(in: $0, afterCommit: true) })
    rows.append(try row("A commit, with the hooks") { Run(in: $0, "git", "commit", "-qm", "Work", "--allow-empty") })
    let heading = "| | ms without | ms with | Ratio |\n|---|--:|--:|--:|\n"
    return heading + rows.joined(separator: "\n") + "\n\nThe first `list --all-branches`: \(firstTime.text) ms."
  }

  private func move(in repo: Folder, afterCommit: Bool) -> Run {
    let task = Workload.openTask(1)
    return Run(in: repo) { _ in ["transit", "move", task, "spec"] }
      .preparing { _ in
        try repo.transit("move", task, "planning")
        if afterCommit { try repo.commitAll("Work", hooks: false) }
      }
  }

  private func row(_ label: String, _ run: (Folder) -> Run) throws -> String {
    try row(label, run(plain), run(branched))
  }

  private func row(_ label: String, _ without: Run, _ with: Run) throws -> String {
    let medians = try Run.medians(of: [without, with], rounds: Self.rounds)
    return "| \(label) | \(medians[0].text) | \(medians[1].text) | \((medians[1] / medians[0]).ratio) |"
  }

  /// Five commits, as input for `git fast-import`. They start a task, file another, and hand the first over.
  private func branch(_ index: Int, paths: [String: String]) throws -> String {
    let number = Workload.openTask(index * 3)
    let path = paths[number] ?? ""
    let original = try plain.read(path)
    func version(_ status: String, second: Int) -> String {
      original.replacing(/\nstatus: .*/, with: "\nstatus: \(status)")
        .replacing(/\nmodificationDate: .*/, with: "\nmodificationDate: 2100-01-01T00:00:0\(second).000Z")
    }
    let newNumber = Self.size + index + 1
    let filed = version("idea", second: 2).replacing(/\nid: .*/, with: "\nid: \(UUID().uuidString.lowercased())")
      .replacing(/\ndisplayId: .*/, with: "\ndisplayId: \(newNumber)")
    let files = [
      (path, version("in-progress", second: 1)), ("code/\(index).txt", "one\n"),
      (".transit/tasks/T-\(newNumber)-filed.md", filed), ("code/\(index).txt", "two\n"),
      (path, version("ready-for-review", second: 3)),
    ]
    let now = Int(Date().timeIntervalSince1970)
    let message = "Work on \(number)\n"
    return files.enumerated().map { step, file in
      "commit refs/remotes/origin/work-\(index)\ncommitter Tester <tester@example.com> \(now) +0000\n"
        + "data \(message.utf8.count)\n\(message)" + (step == 0 ? "from refs/heads/main\n" : "")
        + "M 100644 inline \(file.0)\ndata \(file.1.utf8.count)\n\(file.1)\n"
    }.joined()
  }
}
