import Git
import Platform
import TestSupport
import Testing

/// What is remembered of a repository must never differ from what git would say.
@Suite struct OpeningCacheTests {
  private let repo: Folder

  init() throws {
    repo = try Sandbox().repository()
    try repo.shell("mkdir -p .git/kept sub/deep; git commit -q --allow-empty -m One")
  }

  private func open(_ folder: Folder) throws -> Repository? {
    try Repository.enclosing(folder.path, environment: folder.environment, rememberingIn: "kept")
  }

  /// Opens until the files are old enough for the answer to be remembered, and returns the file that it is in.
  @discardableResult
  private func remember(_ folder: Folder, in gitDirectory: String = ".git") throws -> String {
    var name = ""
    try HangGuard.wait(for: "a remembered answer") {
      _ = try open(folder)
      name = try repo.shell("ls \(gitDirectory)/kept").line
      return !name.isEmpty
    }
    return "\(gitDirectory)/kept/\(name)"
  }

  @Test(arguments: [
    ("", "git config user.name New"),
    ("", "git config --global user.name New"),
    (
      "git config --global --unset user.name",
      "mkdir -p ~/.config/git; git config -f ~/.config/git/config user.name New"
    ),
    ("git config include.path ../missing", "git config -f missing user.name New"),
    ("git config include.path '~/a'; git config -f ~/a include.path b; touch ~/b", "git config -f ~/b user.name New"),
    ("git config includeIf.onbranch:other.path ../more; git config -f more user.name New", "git switch -qc other"),
    ("git config extensions.worktreeConfig true", "git config --worktree user.name New"),
    ("mv ~/.gitconfig ~/real; ln -s real ~/.gitconfig", "printf '[user]\\nname = New\\n' >> ~/real"),
    // The size and the modification time stay as they were.
    ("git config user.name Old; cp -p .git/config was", "sed s/Old/New/ was > .git/config; touch -r was .git/config"),
    ("", "git init -q sub; git -C sub config user.name New"),
  ])
  func aChangeIsNoticed(setUp: String, change: String) throws {
    try repo.shell(setUp)
    try remember(repo["sub/deep"])
    #expect(try open(repo["sub/deep"])?.configuration["user.name"] != "New")
    try repo.shell(change)
    #expect(try open(repo["sub/deep"])?.configuration["user.name"] == "New")
  }

  @Test func aRememberedAnswerStartsNoGitAndHoldsNoOtherProgramsSecret() throws {
    try repo.git("config", "--global", "http.extraHeader", "A secret")
    let file = try remember(repo)
    let traced = repo.with(["GIT_TRACE": (repo.path / "trace").string])
    #expect(try open(traced)?.configuration["user.name"] == "Tester")
    #expect(try !repo.has("trace"))
    #expect(try !repo.attempt("grep", "-q", "A secret", file).succeeded)
    try repo.write(file, "damaged")
    #expect(try open(traced)?.root == repo.path)
    #expect(try repo.has("trace"))
  }

  @Test func theEnvironmentCounts() throws {
    try remember(repo["sub"])
    let setting = ["GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "user.name", "GIT_CONFIG_VALUE_0": "New"]
    #expect(try open(repo["sub"].with(setting))?.configuration["user.name"] == "New")
    #expect(try open(repo["sub"].with(["GIT_CEILING_DIRECTORIES": repo.path.string])) == nil)
    #expect(throws: GitError.self) { try open(repo["sub"].with(["GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"])) }
  }

  @Test(.enabled(if: geteuid() == 0, "Only root can give a folder away")) func anotherOwnersRepositoryIsRefused() throws
  {
    try remember(repo)
    try repo.shell("chown 12345 .")
    #expect(throws: GitError.self) { try open(repo) }
  }

  @Test func aLinkedWorkTreeHasItsOwnAnswer() throws {
    try repo.shell("git worktree add -q ../linked; mkdir .git/worktrees/linked/kept")
    let linked = repo.sandbox.top["linked"]
    try remember(linked, in: ".git/worktrees/linked")
    #expect(try open(linked)?.root == linked.path)
    #expect(try open(linked)?.commonDirectory == repo.path / ".git")
  }
}
