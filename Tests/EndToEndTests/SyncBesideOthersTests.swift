import TestSupport
import Testing

/// What a sync does to the work tree and to the remote when it is not alone, or not everything is a task.
@Suite struct SyncBesideOthersTests {
  private let cloneA: Folder
  private let cloneB: Folder
  private var origin: Folder { cloneA.sandbox.origin }

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two"]) }

  /// Makes `cloneA` run a script while its first fetch is under way.
  private func duringFetch(_ script: String) throws {
    let wrapper = """
      #!/bin/sh
      if mkdir '\(cloneA.sandbox.root)/ran' 2>/dev/null; then
        (cd '\(cloneA.path)'; \(script)) >&2 </dev/null
      fi
      exec git-upload-pack "$@"

      """
    try cloneA.write("../upload-pack", wrapper, executable: true)
    try cloneA.git("config", "remote.origin.uploadpack", "\(cloneA.sandbox.root)/upload-pack")
  }

  // MARK: The work tree

  @Test func aMergeThatTheUserBeginsIsLeftAlone() throws {
    try cloneA.shell("git switch -qc side; echo side > code.txt; git commit -qam Side; git switch -q main")
    try cloneA.shell("echo main > code.txt; git commit -qam Main; git push -q")
    try cloneB.shell("transit start 2; transit sync")
    try duringFetch("git merge side; echo resolved > code.txt")
    #expect(try cloneA.failure("sync").hint.contains("A merge is in progress"))
    #expect(try cloneA.read("code.txt") == "resolved\n")
    #expect(try cloneA.has(".git/MERGE_HEAD"))
  }

  @Test func aSwitchOfBranchStopsIt() throws {
    try cloneB.shell("transit start 2; transit sync")
    try duringFetch("git switch -qc other")
    let before = try cloneA.git("rev-parse", "HEAD")
    #expect(try cloneA.failure("sync").hint.contains("switched to other"))
    #expect(try cloneA.git("rev-parse", "main", "other") == "\(before)\n\(before)")
  }

  @Test func allDoesNotCoverACommitThatIsMadeMeanwhile() throws {
    try cloneA.transit("start", "1")
    try duringFetch("echo late > code.txt; git commit -qm Late code.txt")
    #expect(try cloneA.failure("sync", "--all").hint.contains("Nothing was pushed"))
    #expect(try origin.git("show", "main:code.txt") == "one")
  }

  @Test func twoSyncsTakeTurns() throws {
    try cloneB.shell("transit start 2; transit sync")
    try cloneA.transit("start", "1")
    let reports = try inParallel(4) { [cloneA] _ in try cloneA.json(SyncJSON.self, "sync") }
    #expect(reports.map(\.received).sorted() == [0, 0, 0, 1])
    #expect(reports.map(\.sent).sorted() == [0, 0, 0, 1])
  }

  @Test func aSyncInAHookDoesNotWaitForTheSyncThatRunsIt() throws {
    try cloneA.write(".git/hooks/commit-msg", "#!/bin/sh\ntransit sync > ../said\n", executable: true)
    try cloneA.shell("transit start 1; transit sync")
    #expect(try cloneA.read("../said").contains("Left to the sync"))
  }

  @Test(arguments: [
    ("echo example > .env", ".env"), ("echo file > build", "build/cache"), ("mkdir out; echo x > out/x", "out"),
  ])
  func noIgnoredFileIsOverwritten(theirChange: String, ignored: String) throws {
    try cloneB.shell("\(theirChange); git add -A; git commit -qm Theirs; git push -q")
    try cloneA.write(".git/info/exclude", ".env\nbuild\nout\n")
    try cloneA.write(ignored, "mine")
    #expect(try cloneA.failure("sync").hint.contains(ignored))
    #expect(try cloneA.read(ignored) == "mine")
  }

  @Test(arguments: ["false", "true"]) func stagedAndUnstagedWorkSurvivesAPull(rebase: String) throws {
    try cloneB.shell("echo theirs > new.txt; git add -A; git commit -qm Theirs; git push -q")
    try cloneA.shell(
      "git config pull.rebase \(rebase); echo staged > code.txt; git add code.txt; echo unstaged > code.txt")
    try cloneA.shell("transit start 1; transit sync")
    #expect(try cloneA.status() == "MM code.txt")
    #expect(try cloneA.git("show", ":code.txt") == "staged")
    #expect(try cloneA.read("new.txt") == "theirs\n")
  }

  @Test func aPullThatIsNotAppliedOverwritesNoVersion() throws {
    try cloneA.transit("edit", "1", "--name", "Earlier")
    try cloneB.shell("transit edit 1 --name Later; echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try cloneA.write("code.txt", "uncommitted\n")
    #expect(try cloneA.failure("sync").hint.contains("uncommitted"))
    #expect(try cloneA.json([ConflictJSON].self, "conflicts").isEmpty)
  }

  @Test func aLockedIndexIsNamedAndLeftAlone() throws {
    try cloneA.transit("start", "1")
    try cloneA.write(".git/index.lock", "someone's")
    #expect(try cloneA.failure("sync").hint.contains("index.lock"))
    #expect(try cloneA.read(".git/index.lock") == "someone's")
  }

  @Test func killingItInTheMiddleOfAPullLeavesThePullWhole() throws {
    try cloneB.shell("echo theirs > new.txt; git add -A; git commit -qm Theirs; git push -q")
    try cloneA.write(".git/info/attributes", "new.txt filter=fatal\n")
    try cloneA.git("config", "filter.fatal.smudge", "kill -9 $(cat ../pid); cat")
    // The part of the pull that outlives Transit holds the index lock until it has finished.
    try cloneA.shell(
      """
      sh -c 'echo $$ > ../pid; exec transit sync' || echo $? > ../status
      while [ -e .git/index.lock ]; do sleep 0.05; done
      """)
    #expect(try cloneA.read("../status") == "137\n")
    #expect(try cloneA.git("rev-parse", "HEAD") == origin.git("rev-parse", "main"))
    #expect(try cloneA.status() == "")
  }

  /// Has `cloneB` push a task and some code, and makes `cloneA` run a script while git writes the last file.
  private func duringCheckout(_ script: String) throws {
    try cloneA.shell("echo old > gone.txt; git add -A; git commit -qm Old; git push -q")
    try cloneB.shell("git pull -q; transit add Three; transit start 1; echo theirs > code.txt; git rm -q gone.txt")
    try cloneB.shell(
      "mkdir new; echo new > new/file; echo last > z.txt; git add -A; git commit -qm Theirs; git push -q")
    try cloneA.write(".git/info/attributes", "z.txt filter=slow\n")
    try cloneA.write(
      "../smudge", "#!/bin/sh\nif mkdir ../ran 2>/dev/null; then \(script); fi\nexec cat\n", executable: true)
    try cloneA.shell("git config filter.slow.smudge ../smudge; git config filter.slow.clean cat")
    try cloneA.git("config", "filter.slow.required", "true")
  }

  @Test(arguments: ["exit 1", "kill -INT 0", "unset GIT_INDEX_FILE; git switch -qc other"])
  func aPullThatStopsMidwayIsTakenBack(script: String) throws {
    try duringCheckout(script)
    try cloneA.write("notes.txt", "untracked")
    let before = try cloneA.git("rev-parse", "HEAD")
    #expect(try cloneA.failure("sync").status == 1)
    #expect(try cloneA.git("rev-parse", "HEAD", "main") == "\(before)\n\(before)")
    #expect(try cloneA.status() == "?? notes.txt")
    #expect(try !cloneA.has("new"))
    try cloneA.shell("git switch -q main; transit sync")
    #expect(try cloneA.git("rev-parse", "HEAD") == cloneB.git("rev-parse", "HEAD"))
  }

  @Test func aPullThatCannotBeTakenBackSaysSo() throws {
    try cloneB.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try cloneA.write(".git/info/attributes", "code.txt filter=broken\n")
    try cloneA.shell("git config filter.broken.smudge false; git config filter.broken.clean cat")
    try cloneA.git("config", "filter.broken.required", "true")
    #expect(try cloneA.failure("sync").hint.contains("could not be put back"))
  }

  @Test func aPullThatIsKilledOutrightNeverLooksLikeADeletion() throws {
    try duringCheckout("kill -KILL 0")
    #expect(try cloneA.attempt("transit", "sync").status == 137)
    try cloneA.shell("rm .git/index.lock; transit sync || :")
    #expect(try origin.git("log", "--diff-filter=D", "--format=%s", "main", "--", ".transit") == "")
    #expect(try origin.git("show", "main:.transit/tasks/T-1-one.md").contains("in-progress"))
  }

  @Test(.enabled(if: Machine.has("flock"), "needs flock")) func noTaskIsWrittenWhileAPullWritesTheFiles() throws {
    // flock ends with this status only if another process holds the lock, and not if it cannot open the file.
    let lockIsHeld = 75
    try duringCheckout("flock -n -E \(lockIsHeld) .git/transit/lock true; echo $? > ../flock-status")
    try cloneA.transit("sync")
    #expect(try cloneA.read("../flock-status") == "\(lockIsHeld)\n")
  }

  @Test func aDiscardedSquashIsNoObstacle() throws {
    try cloneA.shell("git switch -qc side; echo x > code.txt; git commit -qam X; git switch -q main")
    try cloneA.shell("git merge -q --squash side; git restore -SW .; transit start 1; transit sync")
    #expect(try origin.git("log", "-1", "--format=%s", "main") == "Update T-1")
  }

  // MARK: The remote

  @Test(arguments: [
    // A submodule that `git log` is told to ignore.
    """
    printf '[submodule "lib"]\\npath = lib\\nignore = all\\n' > .gitmodules; git add .gitmodules
    git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Add; git push -q
    git update-index --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Bump
    """,
    // A merge that throws the upstream's change away.
    """
    git -C ../b commit -qam Theirs; git -C ../b push -q
    git commit -q --allow-empty -m Ours; git fetch -q; git merge -q -s ours origin/main
    """,
    // Two commits that cancel out.
    "echo secret > code.txt; git commit -qam Secret; git revert --no-edit HEAD",
    // A commit that `git replace` disguises.
    """
    echo secret > code.txt; git commit -qam Secret
    git replace HEAD $(git commit-tree -p HEAD^ -m Plain HEAD^^{tree})
    """,
  ])
  func nothingOutsideTheTrackerIsPublished(script: String) throws {
    try cloneB.write("code.txt", "theirs\n")
    try cloneA.shell(script)
    let before = try origin.git("rev-parse", "main")
    try cloneA.transit("start", "1")
    #expect(try cloneA.failure("sync").hint.contains("--all"))
    #expect(try origin.git("rev-parse", "main") == before)
  }

  @Test func aCommitThatTheRemoteDropsBeforeThePushIsNotPublishedAgain() throws {
    let clean = try cloneA.git("rev-parse", "HEAD")
    try cloneA.shell("echo secret > code.txt; git commit -qam Secret; git push -q; transit start 1")
    let rewind = "#!/bin/sh\nunset GIT_INDEX_FILE; git -C '\(origin.path)' update-ref refs/heads/main \(clean)\n"
    try cloneA.write(".git/hooks/commit-msg", rewind, executable: true)
    #expect(try cloneA.failure("sync").hint.contains("--all"))
    #expect(try origin.git("rev-parse", "main") == clean)
  }

  @Test func aForkGetsTheUpstreamsCodeOnlyWithAll() throws {
    try cloneA.shell("git clone -q --bare ../origin.git ../fork.git; git remote add fork ../fork.git")
    try cloneA.shell("git config remote.pushDefault fork; transit start 1")
    #expect(try cloneA.transit("sync").text.contains("In sync with fork/main"))
    try cloneB.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try cloneA.transit("start", "2")
    #expect(try cloneA.failure("sync").hint.contains("--all"))
    #expect(try cloneA["../fork.git"].git("show", "main:code.txt") == "one")
  }

  @Test func aMergeOfCodeThatIsPublishedByNowHoldsNothingBack() throws {
    try cloneB.shell("echo theirs > theirs.txt; git add -A; git commit -qm Theirs; git push -q")
    try cloneA.shell("echo ours > code.txt; git commit -qam Ours; git push -q origin main:review")
    #expect(try cloneA.transit("sync").errorText.contains("publish 1 commit"))
    try cloneB.shell("git fetch -q; git merge -q origin/review -m 'On the forge'; git push -q")
    try cloneA.shell("transit start 1; transit sync")
    #expect(try origin.git("rev-parse", "main") == cloneA.git("rev-parse", "HEAD"))
  }

  @Test func aSecondURLThatIsBehindCatchesUp() throws {
    try cloneA.shell("git clone -q --bare ../origin.git ../mirror.git; git remote set-url --add origin ../mirror.git")
    try cloneB.shell("transit start 2; transit sync")
    try cloneA.shell("transit start 1; transit sync")
    #expect(try cloneA["../mirror.git"].git("rev-parse", "main") == cloneA.git("rev-parse", "HEAD"))
  }

  @Test func whatAHookStagesBesidesIsNotCommitted() throws {
    try cloneA.write(".git/hooks/pre-commit", "#!/bin/sh\necho 2 > version; git add version\n", executable: true)
    try cloneA.shell("transit start 1; transit sync")
    #expect(try origin.git("ls-tree", "--name-only", "main") == ".transit\ncode.txt")
    #expect(try cloneA.status() == "?? version")
  }

  // MARK: What it says

  @Test(arguments: [
    ("echo tasks/ > .git/info/exclude; transit add Three", "git ignores .transit/tasks/T-3-three.md"),
    ("git update-index --assume-unchanged .transit/tasks/*; transit start 1", "overlook"),
    ("git update-index --skip-worktree .transit/tasks/*; transit start 1", "overlook"),
    ("git init -q .transit/tasks/old; echo Old > .transit/tasks/old/old.md", "another repository"),
  ])
  func aTaskThatGitHidesIsNotInSync(script: String, cause: String) throws {
    try cloneA.shell(script)
    let result = try cloneA.attempt("transit", "sync")
    #expect(result.status == 1)
    #expect(!result.text.contains("In sync"))
    #expect(result.errorText.contains(cause))
    #expect(try cloneA.transit("sync", "--local").errorText.contains(cause))
    #expect(try cloneA.attempt("transit", "doctor").status == 1)
  }

  @Test func aTaskThatIsWrittenDuringThePushIsSentToo() throws {
    try cloneA.write(".git/hooks/pre-push", "#!/bin/sh\ntransit start 2 >/dev/null\n", executable: true)
    try cloneA.transit("start", "1")
    #expect(try cloneA.json(SyncJSON.self, "sync").sent == 2)
    #expect(try cloneA.status() == "")
  }

  @Test func aTaskThatAHookKeepsOutOfCommitsIsNotInSync() throws {
    try cloneA.write(".git/hooks/pre-commit", "#!/bin/sh\ngit reset -q -- '*.md'\n", executable: true)
    try cloneA.transit("start", "1")
    #expect(try cloneA.failure("sync").hint.contains("T-1-one.md"))
  }

  @Test func anAutoCommitSaysThatGitIgnoresTheFile() throws {
    try cloneA.shell("echo tasks/ > .git/info/exclude; transit config autoCommit true")
    #expect(try cloneA.transit("add", "Three").errorText.contains("not committed"))
  }
}
