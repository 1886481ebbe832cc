import TestSupport
import Testing

/// `start --branch` where only the remote has the task's branch.
@Suite struct FetchedBranchTests {
  private let sandbox: Sandbox
  private let repo: Folder
  private let other: Folder

  init() throws {
    sandbox = try Sandbox()
    (repo, other) = try sandbox.team(tasks: ["One"])
    try other.transit("start", "1", "--branch")
    try other.write("code.txt", "first\n")
    try other.commitAll("Begin")
    try other.git("push", "-qu", "origin", "HEAD")
    try repo.git("fetch", "-q")
  }

  @Test func aFetchDuringTheSwitchStagesNothing() throws {
    try other.write("code.txt", "second\n")
    try other.commitAll("Go on")
    try other.git("push", "-q")
    // git runs this hook once it has written the branch's files, and before it moves HEAD.
    let fetchOnce = "#!/bin/sh\n[ -f code.txt ] || exit 0\nrm \"$0\"\ngit fetch -q\n"
    try repo.write(".git/hooks/post-index-change", fetchOnce, executable: true)

    try repo.transit("start", "1", "--branch")
    #expect(try repo.git("log", "-1", "--format=%s", "@{upstream}") == "Go on")
    #expect(try repo.git("log", "-1", "--format=%s") == "Begin")
    #expect(try repo.status() == "")
  }

  @Test func aBranchThatCannotBeMadeChangesNoFile() throws {
    try repo.git("branch", "T-1-one/in-the-way")
    #expect(try repo.failure("start", "1", "--branch").code == "GIT_FAILED")
    #expect(try repo.git("branch", "--show-current") == "main")
    #expect(try repo.status() == "")
  }

  @Test func aRefusedSwitchLeavesNoBranchBehind() throws {
    try repo.write("code.txt", "mine\n")
    let configuration = try repo.read(".git/config")
    #expect(try repo.failure("start", "1", "--branch").code == "GIT_FAILED")
    #expect(try repo.git("branch", "--list", "T-1-one") == "")
    #expect(try repo.read(".git/config") == configuration)
    #expect(try repo.read("code.txt") == "mine\n")
  }

  @Test func aBranchThatSomeoneHasCommittedToMeanwhileStays() throws {
    try repo.write("code.txt", "mine\n")
    let commitOnce = """
      #!/bin/sh
      [ "$1" = committed ] && grep -q refs/heads/T-1-one || exit 0
      rm "$0"
      git update-ref refs/heads/T-1-one "$(git commit-tree -p T-1-one -m Theirs 'T-1-one^{tree}')"

      """
    try repo.write(".git/hooks/reference-transaction", commitOnce, executable: true)
    let result = try repo.attempt("transit", "start", "1", "--branch")
    #expect(!result.succeeded)
    #expect(result.errorText.contains("The new branch T-1-one stays"))
    #expect(try repo.git("log", "-1", "--format=%s", "T-1-one") == "Theirs")
  }

  @Test func aSingleBranchCloneSwitchesWithoutAnUpstream() throws {
    let narrow = try sandbox.clone("narrow", options: ["--single-branch"])
    try narrow.git("fetch", "-q", "origin", "T-1-one:refs/remotes/origin/T-1-one")
    #expect(try narrow.transit("start", "1", "--branch").errorText.contains("T-1-one has no upstream"))
    #expect(try narrow.git("branch", "--show-current") == "T-1-one")
    #expect(try narrow.status() == "")
  }

  @Test func postCheckoutSeesTheUpstream() throws {
    let record = "#!/bin/sh\ngit rev-parse --abbrev-ref '@{upstream}' > .git/seen\n"
    try repo.write(".git/hooks/post-checkout", record, executable: true)
    try repo.transit("start", "1", "--branch")
    #expect(try repo.read(".git/seen") == "origin/T-1-one\n")
  }
}
