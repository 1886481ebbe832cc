import TestSupport
import Testing

/// One run of a job with one interference.
struct InterferenceTrial {
  let interferer: Interferer
  private let job: InterferenceJob
  private let interference: Interference
  private let clone: Folder
  private let original: Folder
  private let context: Testing.Comment
  private let succeeded: Bool
  private let said: String

  private var origin: Folder { clone["../origin.git"] }

  init(of job: InterferenceJob, in sandbox: Sandbox, against interference: Interference, beforeCall call: Int) throws {
    self.job = job
    self.interference = interference
    original = sandbox.top
    try original.shell("rm -rf trial; mkdir trial; cp -Rp a origin.git trial; git -C trial/a status -s")
    clone = original["trial/a"]
    let script = """
      \(interference.script)
      (\(Self.usersWork)) > ../before
      (\(Self.trackerWork)) > ../tracker-before
      """
    interferer = try Interferer(running: script, in: clone, beforeCall: call)
    let outcome = try job.perform(in: interferer.workTree)
    succeeded = outcome.succeeded
    said = outcome.said
    context = "before call \(call): \(outcome.said)"
  }

  /// Prints all that belongs to the user and the other process. `theirs.txt` is what a pull brings.
  static let usersWork = """
    git symbolic-ref HEAD
    git for-each-ref refs/heads refs/stash | grep -vE "refs/heads/(main|transit)$" | grep -v "$(git symbolic-ref HEAD)$"
    git ls-files --stage -- . ':!.transit' ':!theirs.txt'
    for file in .env code.txt notes.txt work.txt agent.txt staged.txt new.txt .git/MERGE_HEAD .git/FETCH_HEAD; do
      [ ! -e $file ] || { echo $file; cat $file; }
    done
    """

  /// Prints HEAD, and then the state of the index and the files.
  private static let trackerWork = "git rev-parse HEAD; git ls-files --stage; git diff; git status --porcelain"

  func check() throws {
    #expect(try clone.shell(Self.usersWork).text == clone.read("../before"), context)
    #expect(try remoteCode(origin) == remoteCode(original["origin.git"]), context)
    let leftovers = "find .git -name '*.lock' -o -name 'transit-scratch-*' -o -name '*-fetched-*' -o -name 'rebase-*'"
    #expect(try clone.shell(leftovers).text == "", context)
    #expect(try isKept(InterferenceJob.pendingWords), context)

    let hasLeftMain = try clone.git("branch", "--show-current") != "main"
    if try mustHaveChangedNothing(hasLeftMain: hasLeftMain) {
      #expect(try clone.shell(Self.trackerWork).text == clone.read("../tracker-before"), context)
    }
    if hasLeftMain { try checkThatNothingWasRewritten() }
    if interference == .commit { #expect(try clone.git("show", "main:agent.txt") == "secret", context) }
    switch job {
    case .syncByMerge, .syncByRebase, .backgroundSync: try checkSync()
    case .autoCommit: try checkAutoCommit()
    case .fold: try checkFold()
    }
  }

  /// Whether the interference should have stopped the job from changing HEAD, the index or any file afterwards.
  private func mustHaveChangedNothing(hasLeftMain: Bool) throws -> Bool {
    // The comment is written whether or not it can be committed.
    if job == .autoCommit { return false }
    if try clone.has(".git/MERGE_HEAD") { return true }
    guard hasLeftMain else { return false }
    if job == .fold { return true }
    // Before its first look at HEAD, a sync takes whatever branch it finds for the one that is meant.
    let signsOfHavingLooked = ["switched", "In sync", "moved HEAD"]
    return signsOfHavingLooked.contains { said.contains($0) }
  }

  private func checkThatNothingWasRewritten() throws {
    let before = try #require(try clone.read("../tracker-before").split(separator: "\n").first, context)
    #expect(try clone.git("log", "--format=%H", "--first-parent").contains(before), context)
    #expect(try clone.git("diff", "--name-only", String(before), "HEAD", "--", ".", ":!.transit") == "", context)
  }

  private func checkSync() throws {
    #expect(succeeded == said.contains("In sync"), context)
    if [.fetch, .stage, .stash].contains(interference) { #expect(succeeded, context) }
    guard succeeded else { return }
    #expect(try origin.git("rev-parse", "main:.transit") == clone.git("rev-parse", "main:.transit"), context)
    // A stash that took a file away must not come back as an edit that deletes or reverts it.
    #expect(try origin.git("log", "--diff-filter=D", "--format=%s", "main") == "", context)
    guard interference != .switchBranch else { return }
    #expect(try clone.git("status", "--porcelain", ".transit") == "", context)
    guard interference != .stash else { return }
    #expect(try origin.git("show", "main:\(InterferenceJob.taskPath)").contains(InterferenceJob.pendingWords), context)
    #expect(try origin.git("grep", "-c", "displayId: 4", "main").hasSuffix(":1"), context)
  }

  private func checkAutoCommit() throws {
    #expect(succeeded, context)
    #expect(try isKept("A comment"), context)
    let changes = try clone.git("status", "--porcelain", "--untracked-files=all", ".transit/comments")
    if !changes.isEmpty {
      #expect(changes.hasPrefix("??"), context)
      #expect(said.contains("not committed"), context)
    }
    let committedPaths = try clone.git("log", "--all", "--grep=^Comment on", "--format=", "--name-only").split(
      separator: "\n")
    #expect(committedPaths.allSatisfy { $0.hasPrefix(".transit/") }, context)
  }

  private func checkFold() throws {
    let subjects = try clone.git("log", "--format=%s", "main").split(separator: "\n").filter { $0 != "By the agent" }
    #expect(subjects == ["Closes T-1", "Main", "Start"], context)
    let closingCommit = try clone.git("log", "-1", "--format=%H", "--grep=^Closes T-1", "main")
    let isDoneInCommit = try clone.git("show", "\(closingCommit):\(InterferenceJob.taskPath)").contains("status: done")
    #expect(isDoneInCommit == said.contains("Folded"), context)
    if [.fetch, .stage].contains(interference) { #expect(isDoneInCommit, context) }
    if isDoneInCommit { #expect(try clone.git("status", "--porcelain", ".transit") == "", context) }
  }

  /// Whether a task's words are in the work tree, on main, in the stash, or kept as the loser of a merge.
  private func isKept(_ words: String) throws -> Bool {
    let search = """
      grep -rqs '\(words)' .transit .git/transit/overwritten ||
        git grep -q '\(words)' $(git rev-list main) $(git rev-list --ignore-missing stash)
      """
    return try clone.attempt("sh", "-c", search).succeeded
  }

  /// What a remote holds besides the tasks: main's other files, and its other branches.
  private func remoteCode(_ remote: Folder) throws -> String {
    try remote.shell("git ls-tree main | grep -v .transit; git for-each-ref refs/heads | grep -v main$").text
  }
}
