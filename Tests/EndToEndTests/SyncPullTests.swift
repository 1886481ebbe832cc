import TestSupport
import Testing

/// A sync merges and rebases without `git pull`, and has to do as that would.
@Suite struct SyncPullTests {
  private let cloneA: Folder
  private let cloneB: Folder

  init() throws {
    (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two"])
    try cloneB.shell("echo same > same.txt; git add -A; git commit -qm Same; transit start 2; transit sync --all")
  }

  @Test(arguments: ["true", "merges"]) func aRebaseGivesTheHistoryThatGitWould(setting: String) throws {
    try cloneA.shell(
      """
      git config pull.rebase \(setting); git config notes.rewriteRef refs/notes/commits
      echo 1 > first.txt; git add -A
      git commit -qm First --author 'Ünï <u@example.com>' --date 2020-02-02T02:02:02+0530
      git notes add -m Noted
      echo same > same.txt; git add -A; git commit -qm 'Upstream has this'
      git switch -qc side; git mv code.txt moved.txt; git commit -qm Move
      git switch -q main; git commit -q --allow-empty -m Empty; git merge -q --no-ff side
      cp -R . ../reference
      """)
    let side = try cloneA.git("rev-parse", "side")
    try cloneA.git("config", "rebase.updateRefs", "true")
    let reference = cloneA["../reference"]
    try reference.git("pull", "-q")
    try cloneA.transit("sync", "--all")
    let history = ["log", "--graph", "--notes", "--format=%T %an %ai %s %N"]
    #expect(try cloneA.git(history) == reference.git(history))
    #expect(try cloneA.git("rev-parse", "side") == side)
    #expect(try cloneA.status() == "")
  }

  @Test func aRebaseLeavesOutWhatTheUpstreamHasDropped() throws {
    try cloneA.shell("git config pull.rebase true; git pull -q; transit start 1")
    try cloneB.shell("git reset -q --hard HEAD~2; echo new > new.txt; git add -A; git commit -qm New; git push -qf")
    try cloneA.transit("sync")
    #expect(try cloneA.git("log", "--format=%s") == "Update T-1\nNew\nStart")
  }

  @Test(arguments: [
    ("false", "pre-merge-commit prepare-commit-msg commit-msg post-merge"),
    ("true", "pre-rebase post-checkout post-rewrite"),
  ])
  func theUsersHooksRun(rebase: String, pullHooks: String) throws {
    let expected = "pre-commit prepare-commit-msg commit-msg post-commit \(pullHooks) pre-push"
    for hook in expected.split(separator: " ") {
      try cloneA.write(
        ".git/hooks/\(hook)", "#!/bin/sh\necho \(hook) >> ../ran; cat > ../\(hook).input\n", executable: true)
    }
    try cloneA.shell("git config pull.rebase \(rebase); transit start 1; transit sync")
    #expect(try cloneA.read("../ran").split(separator: "\n") == expected.split(separator: " "))
    #expect(try cloneA.git("log", "-1", "--format=%s", "ORIG_HEAD") == "Update T-1")
    guard rebase == "true" else { return }
    let oldCommit = try cloneA.git("rev-parse", "ORIG_HEAD")
    let newCommit = try cloneA.git("rev-parse", "HEAD")
    #expect(try cloneA.read("../post-rewrite.input") == "\(oldCommit) \(newCommit)\n")
  }

  @Test(arguments: [("false", "pre-merge-commit"), ("true", "pre-rebase")]) func aHookCanRefuseThePull(
    rebase: String, hook: String
  ) throws {
    try cloneA.write(".git/hooks/\(hook)", "#!/bin/sh\necho Not today >&2; exit 1\n", executable: true)
    try cloneA.shell("git config pull.rebase \(rebase); transit start 1")
    #expect(try cloneA.failure("sync").hint.contains("Not today"))
    #expect(try !cloneA.has("same.txt"))
  }

  @Test(arguments: ["false", "true"]) func aHookCanTellThatItIsAMerge(splitIndex: String) throws {
    try cloneA.shell("git config core.splitIndex \(splitIndex); transit start 1; transit sync --local")
    let hook = """
      #!/bin/sh -e
      git rev-parse MERGE_HEAD HEAD > ../heads
      git status -s > ../status
      test ! -e .git/MERGE_HEAD

      """
    try cloneA.write(".git/hooks/commit-msg", hook, executable: true)
    try cloneA.transit("sync")
    #expect(try cloneA.read("../heads") == cloneA.git("rev-parse", "HEAD^2", "HEAD^1") + "\n")
    #expect(try cloneA.read("../status") == "")
  }

  @Test(.enabled(if: Machine.has("ssh-keygen"), "needs ssh-keygen"), arguments: ["false", "true"])
  func itsCommitsAreSignedIfTheUsersAre(rebase: String) throws {
    try cloneA.shell(
      """
      ssh-keygen -q -t ed25519 -N '' -f ../key; echo "tester@example.com $(cat ../key.pub)" > ../signers
      git config gpg.format ssh; git config user.signingKey ../key; git config gpg.ssh.allowedSignersFile ../signers
      git config commit.gpgSign true; git config pull.rebase \(rebase); transit start 1; transit sync
      """)
    #expect(try cloneA.git("log", "--format=%G?", "origin/main@{1}..HEAD") == (rebase == "true" ? "G" : "G\nG"))
  }

  @Test func anUnsignedCommitIsNotMergedWhereSignaturesAreRequired() throws {
    try cloneA.git("config", "merge.verifySignatures", "true")
    #expect(try cloneA.failure("sync").hint.contains("signature"))
    #expect(try !cloneA.has("same.txt"))
  }

  @Test func aHistoryOfCodeIsNotJoinedToAnUnrelatedOne() throws {
    let stranger = try cloneA.sandbox.tracker("stranger")
    try stranger.shell("git remote add origin ../origin.git; git fetch -q; git branch -qu origin/main")
    #expect(try stranger.failure("sync").hint.contains("unrelated"))
  }

  @Test func aDeletedTaskThatTheOtherSideEditedIsKept() throws {
    try cloneA.shell("git rm -q .transit/tasks/T-2-two.md; transit sync")
    #expect(try cloneA.task("2").status == "in-progress")
    #expect(try cloneA.status() == "")
  }
}
