import TestSupport

/// `show` in a long history, in which one commit in ten mentions a task.
struct HistoryTimes {
  private static let commitCount = 100_000
  /// In seconds since 1970. Each commit is a second later than the one before.
  private static let startOfHistory = 1_900_000_000

  private let repo: Folder

  init() throws {
    repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.shell("transit abandon 2 && git commit -qam Abandon && rm .git/transit/journal")
    let commits = (1...Self.commitCount).map(Self.fastImportCommit)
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

    let showAfterCommit = show.preparing { round in try commit(number: Self.commitCount + 1 + round) }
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

  /// Continues the history's dates, because git walks all of it to compare a commit that is older than its parents.
  private func commit(number: Int) throws {
    let date = "\(Self.startOfHistory + number) +0000"
    try repo.with(["GIT_COMMITTER_DATE": date]).commitAll("More")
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
      committer Tester <tester@example.com> \(startOfHistory + number) +0000
      data \(message.utf8.count)
      \(message)

      """
    if number == 1 { commit += "from refs/heads/main^0\n" }
    return commit
  }
}
