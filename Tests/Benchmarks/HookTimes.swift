import TestSupport

/// What the hooks add to a commit.
struct HookTimes {
  /// The commits close open tasks from this one on, which leaves out the task that `CommandTimes` moves.
  private static let firstTaskToClose = 6

  let workload: Workload

  func measure() throws -> String {
    try workload.repo.commitAll("Work")
    let withoutHooks = commit(options: ["-c", "core.hooksPath=/dev/null"]) { _ in "Work" }
    let plain = commit { _ in "Work" }
    let closing = commit { round in "Closes \(Workload.openTask(Self.firstTaskToClose + round))" }
    // A plain commit is timed twice, because the first after a task's file was written has to list the folder again.
    let medians = try Run.medians(of: [withoutHooks, plain, plain, closing], rounds: workload.rounds)
    try checkThatTasksWereClosed()

    let baseline = medians[0]
    let afterWrite = describe(medians[1], beyond: baseline)
    let touchingNoTask = describe(medians[2], beyond: baseline)
    let closingTask = describe(medians[3], beyond: baseline)
    return """
      `git commit` without hooks: \(baseline.text) ms. The hooks add \(touchingNoTask) if it touches no task, \
      \(afterWrite) if that is the first commit since a task was written, and \(closingTask) if it closes one.
      """
  }

  private func commit(options: [String] = [], message: @escaping (_ round: Int) -> String) -> Run {
    let repo = workload.repo
    let run = Run(in: repo) { round in ["git"] + options + ["commit", "--quiet", "-m", message(round)] }
    return run.preparing { _ in
      // A plain commit in between, so that none is timed with work that the one before it left in the index.
      try repo.git("-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "-m", "Between")
      try repo.shell("echo more >> code.txt; git add code.txt")
    }
  }

  private func checkThatTasksWereClosed() throws {
    let lastTask = try workload.repo.task(Workload.openTask(Self.firstTaskToClose + workload.rounds))
    guard lastTask.status == "done", try workload.repo.status().isEmpty else {
      throw Folder.Failure(description: "The hook closed nothing.")
    }
  }

  private func describe(_ time: Duration, beyond baseline: Duration) -> String {
    let added = time - baseline
    return "\(added.text) ms (\((added / baseline).ratio)×)"
  }
}
