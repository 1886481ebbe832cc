import TestSupport

/// Transit's commands beside Taskwarrior's, `git status` and `grep -r`.
struct CommandTimes {
  private struct Row {
    let name: String
    let run: Run
    /// The nearest thing in Taskwarrior, if it has one and holds this many tasks.
    var taskwarrior: Run?
  }

  let workload: Workload

  /// A table of the commands, and then what hand-edited files cost `list`.
  func measure() throws -> String {
    // The commands that write come after all that read, so that those see the tasks as they were made.
    let readingLines = try tableLines(for: readingRows)
    let handEditedLine = try compareListOfHandEditedFiles()
    let writingLines = try tableLines(for: writingRows)
    let header = ["| | ms | MB | Taskwarrior, ms | MB | Times faster |", "|---|--:|--:|--:|--:|--:|"]
    let table = (header + readingLines + writingLines).joined(separator: "\n")
    return table + "\n\n" + handEditedLine
  }

  private var readingRows: [Row] {
    let repo = workload.repo
    let word = Workload.rareWord
    let list = Run(in: repo, "transit", "list")
    return [
      Row(name: "`git status`", run: Run(in: repo, "git", "status", "--porcelain")),
      Row(name: "`grep -r`", run: Run(in: repo, "grep", "-rl", word, ".transit")),
      Row(name: "First `list`, no cache", run: list.preparing { _ in try repo.shell("rm -f .git/transit/cache") }),
      Row(name: "`list`", run: list, taskwarrior: taskwarrior { _ in ["list"] }),
      Row(
        name: "`board --print`", run: Run(in: repo, "transit", "board", "--print"),
        taskwarrior: taskwarrior { _ in ["list"] }),
      Row(
        name: "`list --json`", run: Run(in: repo, "transit", "list", "--json"),
        taskwarrior: taskwarrior { _ in ["status:pending", "export"] }),
      Row(
        name: "`show`", run: Run(in: repo, "transit", "show", "T-12"), taskwarrior: taskwarrior { _ in ["5", "info"] }),
      Row(
        name: "`search`", run: Run(in: repo, "transit", "search", word),
        taskwarrior: taskwarrior { _ in ["/\(word)/", "all"] }),
    ]
  }

  private var writingRows: [Row] {
    let repo = workload.repo
    return [
      Row(
        name: "A status change",
        run: Run(in: repo) { round in ["transit", "move", "T-12", round.isMultiple(of: 2) ? "in-progress" : "idea"] },
        taskwarrior: taskwarrior { round in ["5", round.isMultiple(of: 2) ? "start" : "stop"] }),
      Row(
        name: "`add`", run: Run(in: repo) { round in ["transit", "add", "New task \(round)", "-p", "Web"] },
        taskwarrior: taskwarrior { round in
          ["add", "New task \(round)"] + (workload.kind == .plain ? [] : ["project:Web"])
        }),
    ]
  }

  private func taskwarrior(_ arguments: @escaping (_ round: Int) -> [String]) -> Run? {
    guard let folder = workload.taskwarrior else { return nil }
    return Run(in: folder) { round in ["task"] + arguments(round) }
  }

  private func tableLines(for rows: [Row]) throws -> [String] {
    var runs: [Run] = []
    for row in rows {
      runs.append(row.run)
      if let taskwarrior = row.taskwarrior { runs.append(taskwarrior) }
    }
    // The medians are in the order of the runs.
    var medians = try Run.medians(of: runs, rounds: workload.rounds)
    let nextRound = workload.rounds + 1

    var lines: [String] = []
    for row in rows {
      let time = medians.removeFirst()
      let megabytes = try row.run.peakMegabytes(round: nextRound)
      var comparison = " |  | "
      if let taskwarrior = row.taskwarrior {
        let theirTime = medians.removeFirst()
        let theirMegabytes = try taskwarrior.peakMegabytes(round: nextRound)
        comparison = "\(theirTime.text) | \(theirMegabytes) | \((theirTime / time).ratio)"
      }
      lines.append("| \(row.name) | \(time.text) | \(megabytes) | \(comparison) |")
    }
    return lines
  }

  /// Times `list` by turns on the tracker and on a hand-edited copy. The round that is not counted fills the cache.
  private func compareListOfHandEditedFiles() throws -> String {
    let copy = try workload.makeHandEditedCopy()
    let runs = [Run(in: workload.repo, "transit", "list"), Run(in: copy, "transit", "list")]
    let medians = try Run.medians(of: runs, rounds: workload.rounds)
    let plain = medians[0]
    let handEdited = medians[1]
    guard try copy.transit("list").text == workload.repo.transit("list").text else {
      throw Folder.Failure(description: "The hand-edited copy lists other tasks.")
    }
    return """
      `list` with an unknown key and a YAML comment in every task file: \(handEdited.text) ms, \
      beside \(plain.text) ms without them (\((handEdited / plain).ratio)×).
      """
  }
}
