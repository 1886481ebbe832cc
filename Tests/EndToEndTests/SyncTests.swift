import TestSupport
import Testing

@Suite struct SyncTests {
  private let cloneA: Folder
  private let cloneB: Folder
  private var origin: Folder { cloneA.sandbox.origin }

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two"]) }

  @Test(arguments: [nil, "true"]) func itCommitsOnlyTasksPullsAndPushes(rebase: String?) throws {
    if let rebase { try cloneB.git("config", "pull.rebase", rebase) }
    try cloneA.transit("edit", "1", "--name", "Earlier")
    try cloneA.add("Three")
    #expect(try cloneA.json(SyncJSON.self, "sync").sent == 2)
    try cloneB.transit("start", "1")
    try cloneB.add("Four", "--offline")
    try cloneB.write("notes.txt", "untracked")
    try cloneB.write(".transit/tasks/.T-1-one.md.swp", "leftover")
    let report = try cloneB.json(SyncJSON.self, "sync")
    #expect(report.received == 1)
    #expect(report.sent == 2)
    #expect(report.numbered == 1)
    #expect(report.overwritten == 1)
    #expect(try cloneB.status() == "?? .transit/tasks/.T-1-one.md.swp\n?? notes.txt")
    #expect(try cloneB.task("4").path == ".transit/tasks/T-4-four.md")
    #expect(try cloneB.git("rev-list", "--merges", "--count", "HEAD") == (rebase == nil ? "1" : "0"))
    try cloneA.transit("sync")
    #expect(try cloneA.git("rev-parse", "HEAD") == cloneB.git("rev-parse", "HEAD"))
    #expect(try cloneA.git("rev-parse", "@{upstream}") == cloneA.git("rev-parse", "HEAD"))
    #expect(try cloneB.git("rev-parse", "@{upstream}") == cloneB.git("rev-parse", "HEAD"))
  }

  @Test func whatTheUserStagedStaysStaged() throws {
    try cloneA.write("code.txt", "staged\n")
    try cloneA.git("add", "code.txt")
    try cloneA.transit("start", "1")
    try cloneA.transit("sync")
    #expect(try cloneA.status() == "M  code.txt")
    #expect(try origin.git("show", "main:code.txt") == "one")
  }

  @Test func commitsToOtherFilesAreNotPublishedUnasked() throws {
    try cloneA.write("code.txt", "private\n")
    try cloneA.commitAll("Private")
    try cloneA.transit("start", "1")
    #expect(try cloneA.failure("sync").hint.contains("--all"))
    #expect(try origin.git("rev-list", "--count", "main") == "1")
    #expect(try cloneA.status().isEmpty)
    try cloneA.transit("sync", "--all")
    #expect(try origin.git("show", "main:code.txt") == "private")
  }

  @Test(arguments: ["false", "true"]) func itBacksOutOfAPullThatConflictsElsewhere(rebase: String) throws {
    try cloneB.git("config", "pull.rebase", rebase)
    for clone in [cloneA, cloneB] {
      try clone.write("code.txt", "\(clone.path.name)\n")
      try clone.commitAll("Code")
    }
    try cloneA.git("push", "-q")
    try cloneB.write("notes.txt", "untracked")
    let head = try cloneB.git("rev-parse", "HEAD")
    #expect(try cloneB.failure("sync").hint.contains("code.txt"))
    #expect(try cloneB.git("rev-parse", "HEAD") == head)
    #expect(try cloneB.git("status", "--porcelain", "-b").hasPrefix("## main..."))
    #expect(try cloneB.status() == "?? notes.txt")
  }

  @Test func itNeverStashes() throws {
    try cloneA.write("code.txt", "theirs\n")
    try cloneA.commitAll("Code")
    try cloneA.git("push", "-q")
    try cloneB.shell("git config rebase.autoStash true; git config merge.autoStash true; echo mine > code.txt")
    try cloneB.transit("start", "1")
    #expect(try cloneB.failure("sync").hint.contains("uncommitted"))
    #expect(try cloneB.status() == " M code.txt")
    #expect(try cloneB.read("code.txt") == "mine\n")
  }

  @Test func whenItCannotPushItCommitsAndSaysWhy() throws {
    func expectStop(_ reason: String, task: String) throws {
      try cloneA.transit("edit", "1", "--name", task)
      let failure = try cloneA.failure("sync")
      #expect(failure.status == 1, "\(failure)")
      #expect(failure.hint.contains(reason), "\(failure)")
      #expect(try cloneA.status().isEmpty, "\(failure)")
    }
    try origin.write("hooks/update", "#!/bin/sh\n[ $1 != refs/heads/main ]\n", executable: true)
    try expectStop("protected", task: "Refused")
    try cloneA.git("remote", "set-url", "origin", "/nowhere")
    try expectStop("2 commits", task: "Offline")
    try cloneA.transit("start", "2")
    try cloneA.transit("sync", "--local")
    try cloneA.git("remote", "set-url", "origin", origin.path.string)
    try cloneA.git("switch", "-qc", "topic")
    try expectStop("git push -u origin topic", task: "No upstream")
    try cloneA.git("branch", "-u", "origin/main")
    try expectStop("another name", task: "Not main")
    try cloneA.git("switch", "-q", "--detach")
    #expect(try cloneA.failure("sync").hint.contains("detached"))
  }

  @Test func aPushThatLosesARaceIsRetried() throws {
    try cloneB.transit("start", "2")
    try cloneB.commitAll("Rival")
    try cloneA.write(".git/hooks/pre-push", "#!/bin/sh\ngit -C ../b push -q\n", executable: true)
    try cloneA.transit("start", "1")
    try cloneA.transit("sync")
    #expect(try cloneA.tasks().map(\.status) == ["in-progress", "in-progress"])
    #expect(try origin.git("rev-parse", "main") == cloneA.git("rev-parse", "HEAD"))
  }

  @Test func aFileWithAProblemIsLeftOutAndTheRestIsSent() throws {
    try cloneA.write(".transit/tasks/bad.md", "---\nstatus: x\n---\n")
    try cloneA.transit("start", "1")
    #expect(try cloneA.failure("sync").code == "INVALID_FILE")
    #expect(try cloneA.status() == "?? .transit/tasks/bad.md")
    #expect(try origin.git("rev-parse", "main") == cloneA.git("rev-parse", "HEAD"))
    #expect(try origin.git("rev-list", "--count", "main") == "2")
  }

  @Test func aCloneThatWasNeverSetUpCanSync() throws {
    let cloneC = try cloneA.sandbox.clone("c", setUp: false)
    try cloneC.transit("edit", "1", "--name", "Earlier")
    try cloneA.transit("edit", "1", "--name", "Later")
    try cloneA.transit("sync")
    #expect(try cloneC.json(SyncJSON.self, "sync").overwritten == 1)
    #expect(try cloneC.task("1").name == "Later")
  }

  @Test func prePushMentionsWhatIsLeftBehind() throws {
    try cloneA.commitAll("Work")
    try cloneA.transit("start", "1")
    #expect(try cloneA.run(["git", "push", "-q"]).errorText.contains("1 task file"))
  }

  @Test func aBranchThatTheRemoteDeletedIsNotPublishedAgain() throws {
    try cloneA.shell("git switch -qc topic; echo secret > code.txt; git commit -qam Secret; git push -qu origin topic")
    try origin.git("branch", "-D", "topic")
    #expect(try cloneA.attempt("transit", "sync").errorText.contains("--all"))
    #expect(try origin.git("branch", "--list", "topic").isEmpty)
  }

  @Test func aChangeHiddenFromGitIsNotRebasedAway() throws {
    try cloneA.transit("start", "1")
    try cloneA.transit("sync")
    try cloneB.shell(
      "git config pull.rebase true; git update-index --assume-unchanged code.txt; echo mine > code.txt; transit start 2"
    )
    try cloneB.transit("sync")
    #expect(try cloneB.read("code.txt") == "mine\n")

    try cloneA.shell("git pull -q; echo theirs > code.txt; git commit -qam Code; git push -q")
    #expect(try cloneB.failure("sync").hint.contains("code.txt"))
    #expect(try cloneB.read("code.txt") == "mine\n")
  }

  @Test func aDeletedTaskIsMentioned() throws {
    try cloneA.shell("rm .transit/tasks/T-1-one.md; mv .transit/tasks/T-2-two.md .transit/tasks/moved.md")
    for clone in [cloneA, cloneB] { #expect(try clone.transit("sync").errorText.contains("deletes 1 task.")) }
  }

  @Test func twoClonesOfAnEmptyRemoteBothStartATracker() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    let first = try sandbox.clone("a", setUp: false)
    let second = try sandbox.clone("b", setUp: false)
    for clone in [first, second] { try clone.shell("transit init -p Web; transit add Task") }
    for clone in [first, second, first] { try clone.transit("sync") }
    #expect(try first.tasks().map(\.displayId) == [1, 2])
    #expect(try first.trackerFiles() == second.trackerFiles())
  }
}
