import Platform
import TestSupport
import Testing

@Suite struct SharedRepositoryTests {
  /// Makes Transit write every kind of file that it keeps in the git directory, starting with a cache.
  private static let work = """
    transit show 1
    transit init
    transit config autoCommit true
    transit project add Mobile
    transit add Two -p web
    transit comment 2 Hello
    git switch -qc side && transit edit 1 --name Side
    git switch -q main && transit edit 1 --name Main
    git merge -q --no-edit side
    git -c core.hooksPath=.hooks -c alias.install='!transit hooks install' install
    """

  private func permissions(of name: String, in folder: Folder) throws -> Int {
    try #require(try FileSystem().status(of: folder.path.appending(name))).permissions
  }

  private func paths(_ arguments: String, in folder: Folder) throws -> [String] {
    try folder.shell("find \(arguments)").text.split(separator: "\n").map(String.init)
  }

  @Test(arguments: ["umask", "false", "group", "true", "1", "all", "2", "0600", "0640", "0666"], [0o022, 0o077])
  func whatTransitMakesHasThePermissionsThatGitGives(setting: String, umask: Int) throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.shell("rm -r .git/transit .git/hooks .git/info")
    try repo.git("config", "core.sharedRepository", setting)
    try repo.shell("umask \(String(umask, radix: 8))\ngit update-ref refs/sample/file HEAD\n\(Self.work)")
    let gitsFolder = try permissions(of: ".git/refs/sample", in: repo)
    let gitsFile = try permissions(of: ".git/refs/sample/file", in: repo)

    for folder in try paths(".git/transit .git/hooks .git/info -type d", in: repo) {
      #expect(try permissions(of: folder, in: repo) == gitsFolder, "\(folder)")
    }
    let files = try paths(".git/transit .git/info -type f ! -name 'opening-*'", in: repo)
    for name in ["lock", "claim-lock", "commit-lock", "journal", "claims", "mentions", "overwritten/", "exclude"] {
      #expect(files.contains { $0.contains("/" + name) }, "\(name) was not made")
    }
    for file in files { #expect(try permissions(of: file, in: repo) == gitsFile, "\(file)") }
    #expect(try permissions(of: ".git/hooks/post-commit", in: repo) == gitsFolder & 0o777)

    #expect(try permissions(of: ".transit/tasks/T-2-two.md", in: repo) == 0o666 & ~umask)
    #expect(try permissions(of: ".transit/comments", in: repo) == 0o777 & ~umask)
    #expect(try permissions(of: ".hooks/post-commit", in: repo) == 0o777 & ~umask)
  }

  /// They include the user's own settings, and another user's could be made up.
  @Test func rememberedSettingsAreNotShared() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.shell("git config core.sharedRepository all; rm -f .git/transit/opening-*")
    var files: [String] = []
    try HangGuard.wait(for: "remembered settings") {
      try repo.transit("list")
      files = try paths(".git/transit -name 'opening-*'", in: repo)
      return !files.isEmpty
    }
    try repo.transit("start", "1")
    for file in files { #expect(try permissions(of: file, in: repo) == 0o600, "\(file)") }
  }

  @Test func theNextWriteSharesTransitsOwnFilesAndNoOthers() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.shell("chmod -R go-w .git && chmod 755 .git/hooks && chmod 600 .transit/tasks/T-1-one.md")
    try repo.git("config", "core.sharedRepository", "group")
    try repo.shell("transit start 1 && transit add Two && transit hooks uninstall && transit hooks install")
    let groupReadAndWrite = 0o060
    for name in ["", "/staging", "/lock", "/claim-lock", "/journal", "/claims"] {
      #expect(try permissions(of: ".git/transit" + name, in: repo) & groupReadAndWrite == groupReadAndWrite, "\(name)")
    }
    #expect(try permissions(of: ".git/hooks", in: repo) == 0o755)
    #expect(try permissions(of: ".transit/tasks/T-1-one.md", in: repo) == 0o600)
  }
}
