import TestSupport
import Testing

/// What a sync does to the work tree and to the remote when it is not alone, or not everything is a task.
@Suite struct SyncBesideOthersTests {
  private let a: Folder
  private let b: Folder
  private var origin: Folder { a.sandbox.origin }

  init() throws { (a, b) = try Sandbox().team(tasks: ["One", "Two"]) }

  /// Makes `a` run a script while its first fetch is under way.
  private func duringFetch(_ script: String) throws {
    let once = "mkdir '\(a.sandbox.root)/ran' 2>/dev/null"
    let wrapper =
      "#!/bin/sh\nif \(once); then (cd '\(a.path)'; \(script)) >&2 </dev/null; fi\nexec git-upload-pack \"$@\"\n"
    try a.write("../upload-pack", wrapper, executable: true)
    try a.git("config", "remote.origin.uploadpack", "\(a.sandbox.root)/upload-pack")
  }

  // MARK: The work tree

  @Test func aMergeThatTheUserBeginsIsLeftAlone() throws {
    try a.shell("git switch -qc side; echo side > code.txt; git commit -qam Side; git switch -q main")
    try a.shell("echo main > code.txt; git commit -qam Main; git push -q")
    try b.shell("transit start 2; transit sync")
    try duringFetch("git merge side; echo resolved > code.txt")
    #expect(try a.failure("sync").hint.contains("A merge is in progress"))
    #expect(try a.read("code.txt") == "resolved\n")
    #expect(try a.has(".git/MERGE_HEAD"))
  }

  @Test func aSwitchOfBranchStopsIt() throws {
    try b.shell("transit start 2; transit sync")
    try duringFetch("git switch -qc other")
    let before = try a.git("rev-parse", "HEAD")
    #expect(try a.failure("sync").hint.contains("switched to other"))
    #expect(try a.git("rev-parse", "main", "other") == "\(before)\n\(before)")
  }

  @Test func allDoesNotCoverACommitThatIsMadeMeanwhile() throws {
    try a.transit("start", "1")
    try duringFetch("echo late > code.txt; git commit -qm Late code.txt")
    #expect(try a.failure("sync", "--all").hint.contains("Nothing was pushed"))
    #expect(try origin.git("show", "main:code.txt") == "one")
  }

  @Test func twoSyncsTakeTurns() throws {
    try b.shell("transit start 2; transit sync")
    try a.transit("start", "1")
    let reports = try inParallel(4) { [a] _ in try a.json(SyncJSON.self, "sync") }
    #expect(reports.map(\.received).sorted() == [0, 0, 0, 1])
    #expect(reports.map(\.sent).sorted() == [0, 0, 0, 1])
  }

  @Test func aSyncInAHookDoesNotWaitForTheSyncThatRunsIt() throws {
    try a.write(".git/hooks/commit-msg", "#!/bin/sh\ntransit sync > ../said\n", executable: true)
    try a.shell("transit start 1; transit sync")
    #expect(try a.read("../said").contains("Left to the sync"))
  }

  @Test(arguments: [
    ("echo example > .env", ".env"), ("echo file > build", "build/cache"), ("mkdir out; echo x > out/x", "out"),
  ])
  func noIgnoredFileIsOverwritten(theirChange: String, ignored: String) throws {
    try b.shell("\(theirChange); git add -A; git commit -qm Theirs; git push -q")
    try a.write(".git/info/exclude", ".env\nbuild\nout\n")
    try a.write(ignored, "mine")
    #expect(try a.failure("sync").hint.contains(ignored))
    #expect(try a.read(ignored) == "mine")
  }

  @Test(arguments: ["false", "true"]) func stagedAndUnstagedWorkSurvivesAPull(rebase: String) throws {
    try b.shell("echo theirs > new.txt; git add -A; git commit -qm Theirs; git push -q")
    try a.shell("git config pull.rebase \(rebase); echo staged > code.txt; git add code.txt; echo unstaged > code.txt")
    try a.shell("transit start 1; transit sync")
    #expect(try a.status() == "MM code.txt")
    #expect(try a.git("show", ":code.txt") == "staged")
    #expect(try a.read("new.txt") == "theirs\n")
  }

  @Test func aPullThatIsNotAppliedOverwritesNoVersion() throws {
    try a.transit("edit", "1", "--name", "Earlier")
    try b.shell("transit edit 1 --name Later; echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try a.write("code.txt", "uncommitted\n")
    #expect(try a.failure("sync").hint.contains("uncommitted"))
    #expect(try a.json([ConflictJSON].self, "conflicts").isEmpty)
  }

  @Test func aLockedIndexIsNamedAndLeftAlone() throws {
    try a.transit("start", "1")
    try a.write(".git/index.lock", "someone's")
    #expect(try a.failure("sync").hint.contains("index.lock"))
    #expect(try a.read(".git/index.lock") == "someone's")
  }

  @Test func killingItInTheMiddleOfAPullLeavesThePullWhole() throws {
    try b.shell("echo theirs > new.txt; git add -A; git commit -qm Theirs; git push -q")
    try a.write(".git/info/attributes", "new.txt filter=fatal\n")
    try a.git("config", "filter.fatal.smudge", "kill -9 $(cat ../pid); cat")
    try a.shell(
      """
      sh -c 'echo $$ > ../pid; exec transit sync' || echo $? > ../status
      while [ -e .git/index.lock ]; do sleep 0.05; done
      """)
    #expect(try a.read("../status") == "137\n")
    #expect(try a.git("rev-parse", "HEAD") == origin.git("rev-parse", "main"))
    #expect(try a.status() == "")
  }

  /// Has `b` push a task and changes to code, and makes `a` run a script while git writes the last of those files.
  private func duringCheckout(_ script: String) throws {
    try a.shell("echo old > gone.txt; git add -A; git commit -qm Old; git push -q")
    try b.shell("git pull -q; transit add Three; transit start 1; echo theirs > code.txt; git rm -q gone.txt")
    try b.shell("mkdir new; echo new > new/file; echo last > z.txt; git add -A; git commit -qm Theirs; git push -q")
    try a.write(".git/info/attributes", "z.txt filter=slow\n")
    try a.write("../smudge", "#!/bin/sh\nif mkdir ../ran 2>/dev/null; then \(script); fi\nexec cat\n", executable: true)
    try a.shell("git config filter.slow.smudge ../smudge; git config filter.slow.clean cat")
    try a.git("config", "filter.slow.required", "true")
  }

  @Test(arguments: ["exit 1", "kill -INT 0", "unset GIT_INDEX_FILE; git switch -qc other"])
  func aPullThatStopsMidwayIsTakenBack(script: String) throws {
    try duringCheckout(script)
    try a.write("notes.txt", "untracked")
    let before = try a.git("rev-parse", "HEAD")
    #expect(try a.failure("sync").status == 1)
    #expect(try a.git("rev-parse", "HEAD", "main") == "\(before)\n\(before)")
    #expect(try a.status() == "?? notes.txt")
    #expect(try !a.has("new"))
    try a.shell("git switch -q main; transit sync")
    #expect(try a.git("rev-parse", "HEAD") == b.git("rev-parse", "HEAD"))
  }

  @Test func aPullThatCannotBeTakenBackSaysSo() throws {
    try b.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try a.write(".git/info/attributes", "code.txt filter=broken\n")
    try a.shell("git config filter.broken.smudge false; git config filter.broken.clean cat")
    try a.git("config", "filter.broken.required", "true")
    #expect(try a.failure("sync").hint.contains("could not be put back"))
  }

  @Test func aPullThatIsKilledOutrightNeverLooksLikeADeletion() throws {
    try duringCheckout("kill -KILL 0")
    #expect(try a.attempt("transit", "sync").status == 137)
    try a.shell("rm .git/index.lock; transit sync || :")
    #expect(try origin.git("log", "--diff-filter=D", "--format=%s", "main", "--", ".transit") == "")
    #expect(try origin.git("show", "main:.transit/tasks/T-1-one.md").contains("in-progress"))
  }

  @Test(.enabled(if: Machine.has("flock"), "needs flock")) func noTaskIsWrittenWhileAPullWritesTheFiles() throws {
    try duringCheckout("flock -n .git/transit/lock true || touch ../locked")
    try a.transit("sync")
    #expect(try a.has("../locked"))
  }

  @Test func aDiscardedSquashIsNoObstacle() throws {
    try a.shell("git switch -qc side; echo x > code.txt; git commit -qam X; git switch -q main")
    try a.shell("git merge -q --squash side; git restore -SW .; transit start 1; transit sync")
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
    "echo secret > code.txt; git commit -qam Secret; git replace HEAD $(git commit-tree -p HEAD^ -m Plain HEAD^^{tree})",
  ])
  func nothingOutsideTheTrackerIsPublished(script: String) throws {
    try b.write("code.txt", "theirs\n")
    try a.shell(script)
    let before = try origin.git("rev-parse", "main")
    try a.transit("start", "1")
    #expect(try a.failure("sync").hint.contains("--all"))
    #expect(try origin.git("rev-parse", "main") == before)
  }

  @Test func aCommitThatTheRemoteDropsBeforeThePushIsNotPublishedAgain() throws {
    let clean = try a.git("rev-parse", "HEAD")
    try a.shell("echo secret > code.txt; git commit -qam Secret; git push -q; transit start 1")
    let rewind = "#!/bin/sh\nunset GIT_INDEX_FILE; git -C '\(origin.path)' update-ref refs/heads/main \(clean)\n"
    try a.write(".git/hooks/commit-msg", rewind, executable: true)
    #expect(try a.failure("sync").hint.contains("--all"))
    #expect(try origin.git("rev-parse", "main") == clean)
  }

  @Test func aForkGetsTheUpstreamsCodeOnlyWithAll() throws {
    try a.shell("git clone -q --bare ../origin.git ../fork.git; git remote add fork ../fork.git")
    try a.shell("git config remote.pushDefault fork; transit start 1")
    #expect(try a.transit("sync").text.contains("In sync with fork/main"))
    try b.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try a.transit("start", "2")
    #expect(try a.failure("sync").hint.contains("--all"))
    #expect(try a["../fork.git"].git("show", "main:code.txt") == "one")
  }

  @Test func aMergeOfCodeThatIsPublishedByNowHoldsNothingBack() throws {
    try b.shell("echo theirs > theirs.txt; git add -A; git commit -qm Theirs; git push -q")
    try a.shell("echo ours > code.txt; git commit -qam Ours; git push -q origin main:review")
    #expect(try a.transit("sync").errorText.contains("publish 1 commit"))
    try b.shell("git fetch -q; git merge -q origin/review -m 'On the forge'; git push -q")
    try a.shell("transit start 1; transit sync")
    #expect(try origin.git("rev-parse", "main") == a.git("rev-parse", "HEAD"))
  }

  @Test func aSecondURLThatIsBehindCatchesUp() throws {
    try a.shell("git clone -q --bare ../origin.git ../mirror.git; git remote set-url --add origin ../mirror.git")
    try b.shell("transit start 2; transit sync")
    try a.shell("transit start 1; transit sync")
    #expect(try a["../mirror.git"].git("rev-parse", "main") == a.git("rev-parse", "HEAD"))
  }

  @Test func whatAHookStagesBesidesIsNotCommitted() throws {
    try a.write(".git/hooks/pre-commit", "#!/bin/sh\necho 2 > version; git add version\n", executable: true)
    try a.shell("transit start 1; transit sync")
    #expect(try origin.git("ls-tree", "--name-only", "main") == ".transit\ncode.txt")
    #expect(try a.status() == "?? version")
  }

  // MARK: What it says

  @Test(arguments: [
    ("echo tasks/ > .git/info/exclude; transit add Three", "git ignores .transit/tasks/T-3-three.md"),
    ("git update-index --assume-unchanged .transit/tasks/*; transit start 1", "overlook"),
    ("git update-index --skip-worktree .transit/tasks/*; transit start 1", "overlook"),
    ("git init -q .transit/tasks/old; echo Old > .transit/tasks/old/old.md", "another repository"),
  ])
  func aTaskThatGitHidesIsNotInSync(script: String, cause: String) throws {
    try a.shell(script)
    let result = try a.attempt("transit", "sync")
    #expect(result.status == 1)
    #expect(!result.text.contains("In sync"))
    #expect(result.errorText.contains(cause))
    #expect(try a.transit("sync", "--local").errorText.contains(cause))
    #expect(try a.attempt("transit", "doctor").status == 1)
  }

  @Test func aTaskThatIsWrittenDuringThePushIsSentToo() throws {
    try a.write(".git/hooks/pre-push", "#!/bin/sh\ntransit start 2 >/dev/null\n", executable: true)
    try a.transit("start", "1")
    #expect(try a.json(SyncJSON.self, "sync").sent == 2)
    #expect(try a.status() == "")
  }

  @Test func aTaskThatAHookKeepsOutOfCommitsIsNotInSync() throws {
    try a.write(".git/hooks/pre-commit", "#!/bin/sh\ngit reset -q -- '*.md'\n", executable: true)
    try a.transit("start", "1")
    #expect(try a.failure("sync").hint.contains("T-1-one.md"))
  }

  @Test func anAutoCommitSaysThatGitIgnoresTheFile() throws {
    try a.shell("echo tasks/ > .git/info/exclude; transit config autoCommit true")
    #expect(try a.transit("add", "Three").errorText.contains("not committed"))
  }
}
