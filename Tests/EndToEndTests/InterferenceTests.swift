import Platform
import TestSupport
import Testing
import TransitKit

/// Before the Nth call to git, for every N, another process does something in the same work tree.
///
/// Each N meets one kind of interference, in rotation. With `TRANSIT_INTERFERENCE=all` each meets every kind.
@Suite struct InterferenceTests {
  enum Job: CaseIterable {
    case syncByMerge, syncByRebase, backgroundSync, autoCommit, fold
  }

  @Test(arguments: Job.allCases, Interference.allCases) func nobodysWorkIsHarmed(job: Job, other: Interference) throws {
    let stage = try Stage(for: job)
    let kinds = Interference.allCases
    let meetsEveryCall = Environment.current["TRANSIT_INTERFERENCE"] == "all"
    let first = meetsEveryCall ? 1 : 1 + (try #require(kinds.firstIndex(of: other)))
    var calls = 0
    for call in stride(from: first, to: .max, by: meetsEveryCall ? 1 : kinds.count) {
      let trial = try Trial(of: job, on: stage, against: other, beforeCall: call)
      guard try trial.interferer.hasActed() else { break }
      try trial.check()
      calls = call
    }
    #expect(calls >= 8, "the stand-in for git was used")
  }
}

private let taskPath = ".transit/tasks/T-1-one.md"
private let pendingWords = "Words that were not committed"

/// A clone and its remote as they are before a job, to be copied for each trial.
private struct Stage {
  let sandbox: Sandbox

  init(for job: InterferenceTests.Job) throws {
    sandbox = try Sandbox()
    let (a, b) = try sandbox.team(tasks: ["One", "Two", "Three"])
    try a.shell(
      """
      git remote set-url origin ../origin.git; echo .env >> .git/info/exclude
      git switch -qc side; echo side > code.txt; git commit -qam Side
      git switch -qc unreviewed main; echo unreviewed > new.txt; git add -A; git commit -qm New; git push -q origin HEAD
      git switch -q main; echo main > code.txt; echo notes > notes.txt; git add -A; git commit -qm Main; git push -q
      git branch -qD unreviewed; git branch -qrd origin/unreviewed
      """)
    try b.shell("git pull -q; transit edit 1 --name Theirs; transit start 3; transit sync")
    if job != .backgroundSync { try b.shell("echo theirs > theirs.txt; git add -A; git commit -qm Code; git push -q") }
    try a.write(taskPath, a.read(taskPath) + pendingWords + "\n")

    switch job {
    case .syncByMerge, .syncByRebase:
      try a.git("config", "pull.rebase", String(job == .syncByRebase))
      try a.shell("git -c core.hooksPath=/dev/null commit -q --allow-empty -m 'Closes T-2'; transit add Four --offline")
    case .backgroundSync:
      try a.shell("transit config autoCommit true; transit start 1; transit add Four --offline")
    case .autoCommit:
      try a.transit("config", "autoCommit", "true")
    case .fold:
      try a.shell("echo work > work.txt; git add -A; git -c core.hooksPath=/dev/null commit -qm 'Closes T-1'")
    }
    try a.shell("echo private > .env; echo dirty > notes.txt")
  }
}

/// One run of a job with one interference.
private struct Trial {
  let interferer: Interferer
  private let job: InterferenceTests.Job
  private let other: Interference
  private let clone: Folder
  private let original: Folder
  private let context: Testing.Comment
  private let succeeded: Bool
  private let said: String

  private var origin: Folder { clone["../origin.git"] }

  init(of job: InterferenceTests.Job, on stage: Stage, against other: Interference, beforeCall call: Int) throws {
    self.job = job
    self.other = other
    original = stage.sandbox.top
    try original.shell("rm -rf trial; mkdir trial; cp -Rp a origin.git trial; git -C trial/a status -s")
    clone = original["trial/a"]
    let script = "\(other.script)\n(\(Self.usersWork)) > ../before\n(\(Self.trackerWork)) > ../tracker-before"
    interferer = try Interferer(running: script, in: clone, beforeCall: call)
    (succeeded, said) = try Self.perform(job, in: interferer.workTree)
    context = "before call \(call): \(said)"
  }

  private static func perform(_ job: InterferenceTests.Job, in clone: Folder) throws -> (Bool, String) {
    let arguments: [String]
    switch job {
    case .syncByMerge, .syncByRebase: arguments = ["sync"]
    case .autoCommit: arguments = ["comment", "1", "A comment"]
    // git would put its own folder first on the hook's PATH.
    case .fold: arguments = ["hook", "post-commit"]
    case .backgroundSync: return try syncAsTheBoardDoes(in: clone)
    }
    let result = try clone.attempt(["transit"] + arguments)
    return (result.succeeded, result.text + result.errorText)
  }

  private static func syncAsTheBoardDoes(in clone: Folder) throws -> (Bool, String) {
    let tracker = try Tracker.open(in: clone)
    _ = try tracker.refresh()
    guard try tracker.maySyncUnasked() else { return (false, "Not due") }
    var options = SyncOptions()
    options.isUnasked = true
    do {
      let report = try tracker.sync(options)
      let whyNot = report.failure?.description ?? report.whySkipped
      return (whyNot == nil, whyNot ?? "In sync")
    } catch let error as TransitError {
      return (false, error.description)
    }
  }

  /// Prints all that belongs to the user and the other process. `theirs.txt` is what a pull brings.
  private static let usersWork = """
    git symbolic-ref HEAD
    git for-each-ref refs/heads refs/stash | grep -v "refs/heads/main$" | grep -v "$(git symbolic-ref HEAD)$"
    git ls-files --stage -- . ':!.transit' ':!theirs.txt'
    for file in .env code.txt notes.txt work.txt agent.txt staged.txt new.txt .git/MERGE_HEAD .git/FETCH_HEAD; do
      [ ! -e $file ] || { echo $file; cat $file; }
    done
    """

  private static let trackerWork = "git rev-parse HEAD; git ls-files --stage; git diff; git status --porcelain"

  func check() throws {
    #expect(try clone.shell(Self.usersWork).text == clone.read("../before"), context)
    #expect(try remoteCode(origin) == remoteCode(original["origin.git"]), context)
    let leftovers = "find .git -name '*.lock' -o -name 'transit-scratch-*' -o -name '*-fetched-*' -o -name 'rebase-*'"
    #expect(try clone.shell(leftovers).text == "", context)
    #expect(try isKept(pendingWords), context)

    // Before its first look at HEAD, a job takes whatever branch it finds for the one that is meant.
    let hasLeftMain = try clone.git("branch", "--show-current") != "main"
    let cameAfterLook = said.contains("switched") || said.contains("In sync") || said.contains("moved HEAD")
    if try clone.has(".git/MERGE_HEAD") || (hasLeftMain && (cameAfterLook || job == .fold)), job != .autoCommit {
      #expect(try clone.shell(Self.trackerWork).text == clone.read("../tracker-before"), context)
    }
    if hasLeftMain { try checkThatNothingWasRewritten() }
    if other == .commit { #expect(try clone.git("show", "main:agent.txt") == "secret", context) }
    switch job {
    case .syncByMerge, .syncByRebase, .backgroundSync: try checkSync()
    case .autoCommit: try checkAutoCommit()
    case .fold: try checkFold()
    }
  }

  private func checkThatNothingWasRewritten() throws {
    let before = try clone.read("../tracker-before").prefix(40)
    #expect(try clone.git("log", "--format=%H", "--first-parent").contains(before), context)
    #expect(try clone.git("diff", "--name-only", String(before), "HEAD", "--", ".", ":!.transit") == "", context)
  }

  private func checkSync() throws {
    #expect(succeeded == said.contains("In sync"), context)
    if [.fetch, .stage, .stash].contains(other) { #expect(succeeded, context) }
    guard succeeded else { return }
    #expect(try origin.git("rev-parse", "main:.transit") == clone.git("rev-parse", "main:.transit"), context)
    // A stash that took a file away must not come back as an edit that deletes or reverts it.
    #expect(try origin.git("log", "--diff-filter=D", "--format=%s", "main") == "", context)
    guard other != .switchBranch else { return }
    #expect(try clone.git("status", "--porcelain", ".transit") == "", context)
    guard other != .stash else { return }
    #expect(try origin.git("show", "main:\(taskPath)").contains(pendingWords), context)
    #expect(try origin.git("grep", "-c", "displayId: 4", "main").hasSuffix(":1"), context)
  }

  private func checkAutoCommit() throws {
    #expect(succeeded, context)
    #expect(try isKept("A comment"), context)
    let changes = try clone.git("status", "--porcelain", "--untracked-files=all", ".transit/comments")
    #expect(changes.isEmpty || (changes.hasPrefix("??") && said.contains("not committed")), context)
    let own = try clone.git("log", "--all", "--grep=^Comment on", "--format=", "--name-only").split(separator: "\n")
    #expect(own.allSatisfy { $0.hasPrefix(".transit/") }, context)
  }

  private func checkFold() throws {
    let subjects = try clone.git("log", "--format=%s", "main").split(separator: "\n").filter { $0 != "By the agent" }
    #expect(subjects == ["Closes T-1", "Main", "Start"], context)
    let isDoneInCommit = try clone.git("show", "\(closing()):\(taskPath)").contains("status: done")
    #expect(isDoneInCommit == said.contains("Folded"), context)
    if [.fetch, .stage].contains(other) { #expect(isDoneInCommit, context) }
    if isDoneInCommit { #expect(try clone.git("status", "--porcelain", ".transit") == "", context) }
  }

  private func closing() throws -> String { try clone.git("log", "-1", "--format=%H", "--grep=^Closes T-1", "main") }

  /// Whether a task's words are in the work tree, on main, in the stash, or kept as the loser of a merge.
  private func isKept(_ words: String) throws -> Bool {
    let search =
      "grep -rqs '\(words)' .transit .git/transit/overwritten || git grep -q '\(words)' $(git rev-list main) $(git rev-list --ignore-missing stash)"
    return try clone.attempt("sh", "-c", search).succeeded
  }

  private func remoteCode(_ remote: Folder) throws -> String {
    try remote.shell("git ls-tree main | grep -v .transit; git for-each-ref refs/heads | grep -v main$").text
  }
}
