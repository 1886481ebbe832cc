import TestSupport

/// Transit's commands beside Taskwarrior's, `git status` and `grep -r`.
struct CommandTimes {
  let table: String

  init(_ workload: Workload) throws {
    let (repo, word) = (workload.repo, Workload.rareWord)
    func peer(_ arguments: @escaping (Int) -> [String]) -> Run? {
      workload.taskwarrior.map { Run(in: $0) { ["task"] + arguments($0) } }
    }
    let flip = { (round: Int) in round.isMultiple(of: 2) }
    let rows: [(name: String, own: Run, peer: Run?)] = [
      ("`git status`", Run(in: repo, "git", "status", "--porcelain"), nil),
      ("`grep -r`", Run(in: repo, "grep", "-rl", word, ".transit"), nil),
      (
        "First `list`, no cache",
        Run(in: repo, "transit", "list").preparing { _ in try repo.shell("rm -f .git/transit/cache") }, nil
      ),
      ("`list`", Run(in: repo, "transit", "list"), peer { _ in ["list"] }),
      ("`board --print`", Run(in: repo, "transit", "board", "--print"), peer { _ in ["list"] }),
      ("`list --json`", Run(in: repo, "transit", "list", "--json"), peer { _ in ["status:pending", "export"] }),
      ("`show`", Run(in: repo, "transit", "show", "T-12"), peer { _ in ["5", "info"] }),
      ("`search`", Run(in: repo, "transit", "search", word), peer { _ in ["/\(word)/", "all"] }),
      (
        "A status change", Run(in: repo) { ["transit", "move", "T-12", flip($0) ? "in-progress" : "idea"] },
        peer { ["5", flip($0) ? "start" : "stop"] }
      ),
      (
        "`add`", Run(in: repo) { ["transit", "add", "New task \($0)", "-p", "Web"] },
        peer { ["add", "New task \($0)", "project:Web"] }
      ),
    ]
    // The commands that write come after all that read, so that those see the tasks as they were made.
    let times = try [rows.dropLast(2), rows.suffix(2)].flatMap {
      try Run.medians(of: $0.flatMap { [$0.own, $0.peer].compactMap(\.self) }, rounds: workload.rounds)
    }
    var (rest, lines) = (
      times[...], ["| | ms | MB | Taskwarrior, ms | MB | Times faster |", "|---|--:|--:|--:|--:|--:|"]
    )
    for row in rows {
      let (own, peer) = (rest.removeFirst(), row.peer.map { _ in rest.removeFirst() })
      let memory = try [row.own, row.peer].map { try $0?.peakMegabytes(round: workload.rounds + 1).description ?? "" }
      lines.append(
        "| \(row.name) | \(own.text) | \(memory[0]) | \(peer?.text ?? "") | \(memory[1]) | \(peer.map { ($0 / own).ratio } ?? "") |"
      )
    }
    table = lines.joined(separator: "\n")
  }
}

/// What the hooks add to a commit.
struct HookTimes {
  let text: String

  init(_ workload: Workload) throws {
    let repo = workload.repo
    try repo.commitAll("Work")
    func commit(_ options: [String], _ message: @escaping (Int) -> String) -> Run {
      Run(in: repo) { ["git"] + options + ["commit", "--quiet", "-m", message($0)] }.preparing { _ in
        // A plain commit in between, so that none is timed with work that the one before it left in the index.
        try repo.shell(
          "git -c core.hooksPath=/dev/null commit -q --allow-empty -m Between && echo more >> code.txt && git add code.txt"
        )
      }
    }
    let (bare, plain) = (commit(["-c", "core.hooksPath=/dev/null"]) { _ in "Work" }, commit([]) { _ in "Work" })
    // The first commit after a task's file was written has to list the folder again.
    let times = try Run.medians(
      of: [bare, plain, plain, commit([]) { "Closes \(Workload.openTask($0 + 6))" }], rounds: workload.rounds)
    guard try repo.task(Workload.openTask(6 + workload.rounds)).status == "done", try repo.status().isEmpty else {
      throw Folder.Failure(description: "The hook closed nothing.")
    }
    let added = times.map { "\(($0 - times[0]).text) ms (\((($0 - times[0]) / times[0]).ratio)×)" }
    text =
      """
      `git commit` without hooks: \(times[0].text) ms. The hooks add \(added[2]) if it touches no task, \(added[1]) if that \
      is the first commit since a task was written, and \(added[3]) if it closes one.
      """
  }
}

/// `show` in a long history, in which one commit in ten mentions a task.
struct HistoryTimes {
  let text: String

  init() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.shell("transit abandon 2 && git commit -qam Abandon && rm .git/transit/journal")
    let commits = (1...100_000).map { index in
      let message = "Change number \(index)" + (index % 10 == 0 ? "\n\nRefs T-\(index / 10 % 1000 + 1)" : "")
      return
        "commit refs/heads/main\ncommitter Tester <tester@example.com> \(1_900_000_000 + index) +0000\ndata \(message.utf8.count)\n\(message)\n"
        + (index == 1 ? "from refs/heads/main^0\n" : "")
    }
    try repo.with(input: commits.joined().utf8).git("fast-import", "--quiet")
    let (show, abandoned) = (Run(in: repo, "transit", "show", "T-1"), Run(in: repo, "transit", "show", "T-2"))
    let (first, firstAbandoned) = (try show.time(), try abandoned.time())
    guard try repo.task("1").commits?.count == 10, try repo.task("2").abandonedFrom == "idea" else {
      throw Folder.Failure(description: "The history was misread.")
    }
    let times = try Run.medians(of: [show.preparing { _ in try repo.commitAll("More") }, show, abandoned], rounds: 11)
    text = """
      `show`: \(first.text) ms the first time, \(times[0].text) ms after a new commit, otherwise \(times[1].text) ms.
      Of a task that was abandoned 100,000 commits ago: \(firstAbandoned.text) ms the first time, then \(times[2].text) ms.
      """
  }
}
