import TestSupport

/// `show` in a long history, in which one commit in ten mentions a task.
struct HistoryTimes {
  private let repo: Folder

  init() throws {
    repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.shell("transit abandon 2 && git commit -qam Abandon && rm .git/transit/journal")
    let commits = (1...100_000).map(Self.fastImportCommit)
    try repo.with(input: commits.joined().utf8).git("fast-import", "--quiet")
  }

  func measure() throws -> String {
    let show = Run(in: repo, "transit", "show", "T-1")
    let showAbandoned = Run(in: repo, "transit", "show", "T-2")
    let first = try show.time()
    let firstAbandoned = try showAbandoned.time()
    guard try repo.task("1").commits?.count == 10, try repo.task("2").abandonedFrom == "idea" else {
      throw Folder.Failure(description: "The history was misread.")
    }

    let showAfterCommit = show.preparing { _ in try repo.commitAll("More") }
    let medians = try Run.medians(of: [showAfterCommit, show, showAbandoned], rounds: 11)
    let afterCommit = medians[0]
    let later = medians[1]
    let laterAbandoned = medians[2]
    return """
      `show`: \(first.text) ms the first time, \(afterCommit.text) ms after a new commit, otherwise \(later.text) ms.
      Of a task that was abandoned 100,000 commits ago: \(firstAbandoned.text) ms the first time, \
      then \(laterAbandoned.text) ms.
      """
  }

  /// One commit in the language of `git fast-import`. Every tenth mentions the next of a thousand tasks.
  private static func fastImportCommit(number: Int) -> String {
    var message = "Change number \(number)"
    if number.isMultiple(of: 10) {
      let task = number / 10 % 1000 + 1
      message += "\n\nRefs T-\(task)"
    }
    var commit = """
      commit refs/heads/main
      committer Tester <tester@example.com> \(1_900_000_000 + number) +0000
      data \(message.utf8.count)
      \(message)

      """
    if number == 1 { commit += "from refs/heads/main^0\n" }
    return commit
  }
}
