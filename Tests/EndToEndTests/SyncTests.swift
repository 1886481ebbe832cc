import TestSupport
import Testing

@Suite struct SyncTests {
  private let a: Folder
  private let b: Folder
  private var origin: Folder { a.sandbox.origin }

  init() throws { (a, b) = try Sandbox().team(tasks: ["One", "Two"]) }

  @Test(arguments: [nil, "true"]) func itCommitsOnlyTasksPullsAndPushes(rebase: String?) throws {
    if let rebase { try b.git("config", "pull.rebase", rebase) }
    try a.transit("edit", "1", "--name", "Earlier")
    try a.add("Three")
    #expect(try a.json(SyncJSON.self, "sync").sent == 2)
    try b.transit("start", "1")
    try b.add("Four", "--offline")
    try b.write("notes.txt", "untracked")
    try b.write(".transit/tasks/.T-1-one.md.swp", "leftover")
    let report = try b.json(SyncJSON.self, "sync")
    #expect([report.received, report.sent, report.numbered, report.overwritten] == [1, 2, 1, 1])
    #expect(
      try b.status() == "?? .transit/tasks/.T-1-one.md.swp\n?? notes.txt"
        && b.task("4").path == ".transit/tasks/T-4-four.md")
    #expect(try b.git("rev-list", "--merges", "--count", "HEAD") == (rebase == nil ? "1" : "0"))
    try a.transit("sync")
    #expect(
      try a.git("rev-parse", "HEAD") == b.git("rev-parse", "HEAD")
        && a.git("rev-parse", "@{upstream}") == a.git("rev-parse", "HEAD"))
    #expect(try b.git("rev-parse", "@{upstream}") == b.git("rev-parse", "HEAD"))
  }

  @Test func whatTheUserStagedStaysStaged() throws {
    try a.write("code.txt", "staged\n")
    try a.git("add", "code.txt")
    try a.transit("start", "1")
    try a.transit("sync")
    #expect(try a.status() == "M  code.txt" && origin.git("show", "main:code.txt") == "one")
  }

  @Test func commitsToOtherFilesAreNotPublishedUnasked() throws {
    try a.write("code.txt", "private\n")
    try a.commitAll("Private")
    try a.transit("start", "1")
    #expect(
      try a.failure("sync").hint.contains("--all") && origin.git("rev-list", "--count", "main") == "1"
        && a.status().isEmpty)
    try a.transit("sync", "--all")
    #expect(try origin.git("show", "main:code.txt") == "private")
  }

  @Test(arguments: ["false", "true"]) func itBacksOutOfAPullThatConflictsElsewhere(rebase: String) throws {
    try b.git("config", "pull.rebase", rebase)
    for clone in [a, b] {
      try clone.write("code.txt", "\(clone.path.name)\n")
      try clone.commitAll("Code")
    }
    try a.git("push", "-q")
    try b.write("notes.txt", "untracked")
    let head = try b.git("rev-parse", "HEAD")
    #expect(try b.failure("sync").hint.contains("code.txt"))
    #expect(
      try b.git("rev-parse", "HEAD") == head && b.git("status", "--porcelain", "-b").hasPrefix("## main...")
        && b.status() == "?? notes.txt")
  }

  @Test func itNeverStashes() throws {
    try a.write("code.txt", "theirs\n")
    try a.commitAll("Code")
    try a.git("push", "-q")
    try b.shell("git config rebase.autoStash true; git config merge.autoStash true; echo mine > code.txt")
    try b.transit("start", "1")
    #expect(
      try b.failure("sync").hint.contains("uncommitted") && b.status() == " M code.txt"
        && b.read("code.txt") == "mine\n")
  }

  @Test func whenItCannotPushItCommitsAndSaysWhy() throws {
    func expectStop(_ reason: String, task: String) throws {
      try a.transit("edit", "1", "--name", task)
      let failure = try a.failure("sync")
      #expect(try failure.status == 1 && failure.hint.contains(reason) && a.status().isEmpty, "\(failure)")
    }
    try origin.write("hooks/update", "#!/bin/sh\n[ $1 != refs/heads/main ]\n", executable: true)
    try expectStop("protected", task: "Refused")
    try a.git("remote", "set-url", "origin", "/nowhere")
    try expectStop("2 commits", task: "Offline")
    try a.transit("start", "2")
    try a.transit("sync", "--local")
    try a.git("remote", "set-url", "origin", origin.path.string)
    try a.git("switch", "-qc", "topic")
    try expectStop("git push -u origin topic", task: "No upstream")
    try a.git("branch", "-u", "origin/main")
    try expectStop("another name", task: "Not main")
    try a.git("switch", "-q", "--detach")
    #expect(try a.failure("sync").hint.contains("detached"))
  }

  @Test func aPushThatLosesARaceIsRetried() throws {
    try b.transit("start", "2")
    try b.commitAll("Rival")
    try a.write(".git/hooks/pre-push", "#!/bin/sh\ngit -C ../b push -q\n", executable: true)
    try a.transit("start", "1")
    try a.transit("sync")
    #expect(
      try a.tasks().map(\.status) == ["in-progress", "in-progress"]
        && origin.git("rev-parse", "main") == a.git("rev-parse", "HEAD"))
  }

  @Test func aFileWithAProblemIsLeftOutAndTheRestIsSent() throws {
    try a.write(".transit/tasks/bad.md", "---\nstatus: x\n---\n")
    try a.transit("start", "1")
    #expect(try a.failure("sync").code == "INVALID_FILE" && a.status() == "?? .transit/tasks/bad.md")
    #expect(
      try origin.git("rev-parse", "main") == a.git("rev-parse", "HEAD")
        && origin.git("rev-list", "--count", "main") == "2")
  }

  @Test func aCloneThatWasNeverSetUpCanSync() throws {
    let c = try a.sandbox.clone("c", setUp: false)
    try c.transit("edit", "1", "--name", "Earlier")
    try a.transit("edit", "1", "--name", "Later")
    try a.transit("sync")
    #expect(try c.json(SyncJSON.self, "sync").overwritten == 1 && c.task("1").name == "Later")
  }

  @Test func prePushMentionsWhatIsLeftBehind() throws {
    try a.commitAll("Work")
    try a.transit("start", "1")
    #expect(try a.run(["git", "push", "-q"]).errorText.contains("1 task file"))
  }

  @Test func aBranchThatTheRemoteDeletedIsNotPublishedAgain() throws {
    try a.shell("git switch -qc topic; echo secret > code.txt; git commit -qam Secret; git push -qu origin topic")
    try origin.git("branch", "-D", "topic")
    #expect(
      try a.attempt("transit", "sync").errorText.contains("--all") && origin.git("branch", "--list", "topic").isEmpty)
  }

  @Test func aChangeHiddenFromGitIsNotRebasedAway() throws {
    try a.transit("start", "1")
    try a.transit("sync")
    try b.shell(
      "git config pull.rebase true; git update-index --assume-unchanged code.txt; echo mine > code.txt; transit start 2"
    )
    try b.transit("sync")
    #expect(try b.read("code.txt") == "mine\n")

    try a.shell("git pull -q; echo theirs > code.txt; git commit -qam Code; git push -q")
    #expect(try b.failure("sync").hint.contains("code.txt"))
    #expect(try b.read("code.txt") == "mine\n")
  }

  @Test func aDeletedTaskIsMentioned() throws {
    try a.shell("rm .transit/tasks/T-1-one.md; mv .transit/tasks/T-2-two.md .transit/tasks/moved.md")
    for clone in [a, b] { #expect(try clone.transit("sync").errorText.contains("deletes 1 task.")) }
  }

  @Test func twoClonesOfAnEmptyRemoteBothStartATracker() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    let clones = try ["a", "b"].map { try sandbox.clone($0, setUp: false) }
    for clone in clones { try clone.shell("transit init -p Web; transit add Task") }
    for clone in clones + [clones[0]] { try clone.transit("sync") }
    #expect(try clones[0].tasks().map(\.displayId) == [1, 2] && clones[0].trackerFiles() == clones[1].trackerFiles())
  }
}
