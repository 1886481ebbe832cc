import TestSupport
import Testing

/// Each test also checks that the user's other files, index and history are as they would be without Transit.
@Suite struct CommitHookTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws {
    repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.write("other.txt", "base\n")
    try repo.commitAll("Other")
    try repo.write("code.txt", "two\n")
  }

  private func expectClosedInOneCommit(
    in repo: Folder, changing files: [String], status: String = "", sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    #expect(try repo.git("show", "HEAD:\(path)").contains("status: done"), sourceLocation: sourceLocation)
    #expect(try repo.task("1").status == "done", sourceLocation: sourceLocation)
    #expect(try repo.git("rev-list", "--count", "HEAD") == "3", sourceLocation: sourceLocation)
    #expect(
      try repo.git("diff", "--name-only", "HEAD^", "HEAD") == ([path] + files).joined(separator: "\n"),
      sourceLocation: sourceLocation)
    #expect(try repo.status() == status, sourceLocation: sourceLocation)
    try repo.git("fsck", "--strict")
  }

  /// The commit that git made, which the folded one has replaced in the reflog too.
  private func replacedCommit() throws -> String {
    let prefix = "dangling commit "
    let lines = try repo.git("fsck", "--dangling").split(separator: "\n").filter { $0.hasPrefix(prefix) }
    try #require(lines.count == 1)
    return String(lines[0].dropFirst(prefix.count))
  }

  /// The raw commit without its first line, which names its tree.
  private func commitWithoutTree(_ revision: String) throws -> Substring {
    try repo.git("cat-file", "commit", revision).drop { $0 != "\n" }
  }

  @Test func commitAll() throws {
    try repo.write("untracked.txt", "x")
    try repo.at("2030-01-01T00:00:00+0530").git(
      "commit", "-qam", "Subject\n\n# kept\nCloses T-1", "--author", "Ünï <u@example.com>")
    #expect(try repo.attempt("git", "diff-files", "--quiet").succeeded, "the index needs no refresh")
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"], status: "?? untracked.txt")
    #expect(try commitWithoutTree("HEAD") == commitWithoutTree(replacedCommit()))
  }

  @Test func commitOfOnePath() throws {
    try repo.write("other.txt", "staged\n")
    try repo.transit("edit", "1", "--name", "Staged")
    try repo.git("add", "other.txt", path)
    try repo.git("commit", "-qm", "Fixes T-1", "code.txt")
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"], status: "M  \(path)\nM  other.txt")
    #expect(try repo.git("show", "HEAD:\(path)").contains("name: One"))
    #expect(try repo.git("show", ":\(path)").contains("name: Staged\nstatus: done"))
  }

  @Test func partialStaging() throws {
    try repo.replace("name: One", with: "name: Staged", in: path)
    try repo.git("add", "-A")
    try repo.write(path, repo.read(path) + "Unstaged words\n")
    try repo.write("code.txt", "three\n")
    try repo.git("commit", "-qm", "Closes T-1")
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"], status: " M \(path)\n M code.txt")
    #expect(try repo.git("diff", "--numstat", path) == "1\t0\t\(path)")
    #expect(try repo.git("show", "HEAD:code.txt") == "two")
  }

  @Test func amend() throws {
    try repo.git("commit", "-qam", "Work")
    try repo.git("commit", "-q", "--amend", "-m", "Work, closes T-1")
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"])
    let tree = try repo.git("rev-parse", "HEAD^{tree}")
    try repo.git("commit", "-q", "--amend", "--no-edit")
    #expect(try repo.git("rev-parse", "HEAD^{tree}") == tree)
    try repo.transit("start", "1")
    try repo.git("commit", "-qa", "--amend", "--no-edit")
    #expect(try repo.task("1").status == "in-progress", "a reopened task stays open")
  }

  @Test(.enabled(if: Machine.has("ssh-keygen"), "needs ssh-keygen")) func aSignedCommitIsStillSigned() throws {
    try repo.shell(
      """
      ssh-keygen -q -t ed25519 -N '' -f ../key; echo "tester@example.com $(cat ../key.pub)" > ../signers
      git config gpg.format ssh; git config user.signingKey ../key; git config gpg.ssh.allowedSignersFile ../signers
      """)
    try repo.at("2030-01-01T00:00:00+0530").git("commit", "-S", "-qam", "Closes T-1")
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"])
    try repo.git("verify-commit", "HEAD")
    let describe = { (revision: String) in try repo.git("log", "-1", "--format=%P %an %ae %ai %cn %ci %B", revision) }
    #expect(try describe("HEAD") == describe(replacedCommit()))
  }

  @Test(.enabled(if: Machine.has("ssh-keygen"), "needs ssh-keygen")) func aSignedCommitKeepsNamesThatAreNotUTF8() throws
  {
    try repo.shell(
      """
      ssh-keygen -q -t ed25519 -N '' -f ../key; git config gpg.format ssh; git config user.signingKey ../key
      git config i18n.commitEncoding ISO-8859-1; git config user.name "$(printf 'Ren\\351')"
      git commit -S -qam 'Closes T-1'
      """)
    try expectClosedInOneCommit(in: repo, changing: ["code.txt"])
    #expect(try repo.git("log", "-1", "--encoding=UTF-8", "--format=%an %cn") == "René René")
  }

  @Test func theReflogReadsAsItWouldWithoutTransit() throws {
    try repo.write(".git/hooks/post-rewrite", "#!/bin/sh\ncat >> ../rewrites\n", executable: true)
    try repo.git("commit", "-qam", "Work")
    let before = try repo.git("rev-parse", "HEAD")
    try repo.git("commit", "-q", "--amend", "-m", "Closes T-1")
    for ref in ["HEAD", "main"] {
      #expect(try repo.git("rev-parse", "\(ref)@{1}") == before)
      #expect(try repo.git("reflog", "-2", "--format=%gs", ref) == "commit (amend): Closes T-1\ncommit: Work")
    }
    let replaced = try replacedCommit()
    let folded = try repo.git("rev-parse", "HEAD")
    #expect(try repo.read("../rewrites") == "\(replaced) \(folded)\n\(before) \(replaced)\n")
  }

  @Test func anotherProcesssCommitIsNotTakenForTheNewOne() throws {
    let other = "git -c core.hooksPath=/dev/null commit -q --allow-empty -m 'Closes T-2' --date 2020-01-01T00:00:00Z"
    try repo.write(".git/hooks/post-commit", "#!/bin/sh\n\(other)\ntransit hook post-commit\n", executable: true)
    #expect(try repo.commitAll("Closes T-1").contains("transit sync"))
    #expect(try repo.git("diff", "--name-only", "HEAD~2") == "code.txt")
  }

  @Test func detachedHeadAndLinkedWorkTree() throws {
    let main = try repo.git("rev-parse", "main")
    try repo.git("worktree", "add", "-q", "--detach", "../tree")
    let tree = repo.sandbox.top["tree"]
    try tree[".transit"].git("commit", "-q", "--allow-empty", "-m", "Closes T-1")
    try expectClosedInOneCommit(in: tree, changing: [])
    #expect(try repo.git("rev-parse", "main") == main)
    #expect(try repo.status() == " M code.txt")
    #expect(try repo.task("1").status == "idea")
  }

  @Test func aConcludedMergeKeepsItsParents() throws {
    try repo.git("switch", "-qc", "side")
    try repo.commitAll("Side")
    try repo.git("switch", "-q", "main")
    try repo.git("merge", "-q", "--no-ff", "--no-commit", "side")
    try repo.git("commit", "-qm", "Merge, closes T-1")
    #expect(try repo.git("rev-parse", "HEAD^2") == repo.git("rev-parse", "side"))
    #expect(try repo.task("1").status == "done")
    #expect(try repo.status().isEmpty)
  }

  @Test(arguments: [
    ["rebase", "-q", "--onto", "main", "side~2", "side"], ["cherry-pick", "side~2..side"], ["cherry-pick", "side~1"],
  ])
  func nothingIsFoldedIntoReplayedCommits(command: [String]) throws {
    try repo.git("switch", "-qc", "side")
    try repo.commitAll("Closes T-1", hooks: false)
    try repo.write("code.txt", "three\n")
    try repo.commitAll("Closes T-2", hooks: false)
    try repo.git("switch", "-q", "main")
    try repo.write("other.txt", "moved on\n")
    try repo.commitAll("Main")
    let files = try repo.trackerFiles()
    try repo.git(command)
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.status().isEmpty)
    #expect(try repo.git("log", "-1", "--format=%s").hasPrefix("Closes"))
  }

  @Test func aRevertReopensAndIsNotFolded() throws {
    try repo.commitAll("Closes T-1")
    try repo.git("revert", "--no-edit", "HEAD")
    #expect(try repo.git("diff", "HEAD~2").isEmpty)
    #expect(try repo.status().isEmpty)
    try repo.transit("sync")
    #expect(try repo.task("1").status == "idea")
  }

  @Test func unknownAndAbandonedTasksGetAWarning() throws {
    try repo.transit("abandon", "2")
    let said = try repo.commitAll("Closes T-9, T-2 and T-1")
    #expect(said.contains("no task T-9"))
    #expect(said.contains("T-2 is abandoned"))
    #expect(try repo.tasks().map(\.status) == ["done", "abandoned"])
  }

  @Test func aProvisionalTaskIsClosedByItsUUIDAndNumbered() throws {
    let task = try repo.add("Three", "--offline")
    try repo.commitAll("Closes \(task.taskId.prefix(8))")
    #expect(try repo.git("show", "HEAD:\(task.path)").contains("displayId: 3\nname: Three\nstatus: done"))
    #expect(try repo.status().isEmpty)
  }

  @Test func anUntrackedTaskIsClosedButNotCommitted() throws {
    let task = try repo.add("Three")
    #expect(try repo.run(["git", "commit", "-qam", "Closes T-3"]).errorText.contains("not committed"))
    #expect(try repo.task("3").status == "done")
    #expect(try repo.status() == "?? \(task.path)")
  }

  @Test func withFoldOffTheCommitStaysAsItIs() throws {
    try repo.transit("config", "fold", "false")
    try repo.commitAll("Closes T-1")
    #expect(try repo.git("diff", "--name-only", "HEAD^", "HEAD") == "code.txt")
    #expect(try repo.status() == " M \(path)")
    #expect(try repo.task("1").status == "done")
  }

  @Test func whatAFilterStoresIsNeverEdited() throws {
    try repo.shell("git config filter.x.clean 'tr a-z n-za-m'; git config filter.x.smudge 'tr a-z n-za-m'")
    try repo.write(".gitattributes", ".transit/tasks/* filter=x\n")
    try repo.git("add", "--renormalize", ".")
    try repo.commitAll("Encrypt")
    let blob = try repo.git("rev-parse", "HEAD:\(path)")
    try repo.commitAll("Closes T-1")
    #expect(try repo.git("rev-parse", "HEAD:\(path)") == blob)
    #expect(try repo.task("1").status == "done")
  }

  @Test(arguments: ["exit 1", "kill -SEGV $$", nil]) func aMissingOrBrokenTransitNeverCostsACommit(script: String?)
    throws
  {
    try repo.shell("rm ../bin/transit; git config transit.executable /nowhere")
    if let script { try repo.write("../bin/transit", "#!/bin/sh\n\(script)\n", executable: true) }
    try repo.git("commit", "-qam", "Work")
    #expect(try repo.status().isEmpty)
  }

  @Test func hooksFindTransitOffThePathAndDoNothingWithoutATracker() throws {
    try repo.shell("rm ../bin/transit")
    #expect(try repo.commitAll("Closes T-1").contains("T-1 idea → done"))
    try repo.git("rm", "-rq", ".transit")
    #expect(try repo.commitAll("Closes T-2").isEmpty)
  }

  @Test func anAmendKeepsItsNotesAndMentionsATaskThatItNoLongerCloses() throws {
    try repo.commitAll("Closes T-2")
    try repo.shell("git config notes.rewriteRef refs/notes/commits; git notes add -m Noted")
    #expect(
      try repo.run(["git", "commit", "-q", "--amend", "-m", "Closes T-1"]).errorText.contains("no longer closes T-2"))
    #expect(try repo.git("notes", "show") == "Noted")
    #expect(try repo.task("1").status == "done")
  }
}
