import TestSupport
import Testing

@Suite struct HookInstallationTests {
  private let repo: Folder

  init() throws {
    (repo, _) = try Sandbox().team(tasks: ["One"])
    try repo.transit("hooks", "uninstall")
  }

  /// The states that the hooks are in, each named once.
  private func states() throws -> Set<String> { Set(try repo.json([HookJSON].self, "hooks", "status").map(\.state)) }

  private func expectClosing(sourceLocation: SourceLocation = #_sourceLocation) throws {
    let number = try #require(try repo.add("To close").displayId, sourceLocation: sourceLocation)
    try repo.commitAll("Closes T-\(number)")
    #expect(try repo.task("\(number)").status == "done", sourceLocation: sourceLocation)
    #expect(try repo.status().isEmpty, sourceLocation: sourceLocation)
  }

  enum Kind: CaseIterable {
    case shellScript, link, otherInterpreter
  }

  @Test(arguments: Kind.allCases) func anExistingHookKeepsItsNameInputAndStatus(kind: Kind) throws {
    let body = """
      . "$(dirname "$0")/library"
      echo "$(basename "$0") $1 $(cat) $(git log -1 --format=%h)" >> ../log
      exit $(cat ../status)
      """
    try repo.write(".git/hooks/library", "\n")
    try repo.write("../status", "0")
    try repo.write("../bin/interpreter", "#!/bin/sh\nexec sh \"$@\"\n", executable: true)
    let firstLine = kind == .otherInterpreter ? "#!/usr/bin/env interpreter\n" : "#!/bin/sh -e\n"
    try repo.write("tools/hook", firstLine + body, executable: true)
    try repo.commitAll("Tools")
    for hook in ["pre-commit", "post-commit", "pre-push"] {
      try repo.shell(kind == .link ? "ln -s ../../tools/hook .git/hooks/\(hook)" : "cp tools/hook .git/hooks/\(hook)")
    }
    let listing = """
      ls .git | grep hooks
      cd .git/hooks
      ls -l | awk '{ print $1, $5, $9, $11 }'
      cat pre-commit post-commit pre-push
      """
    let before = try repo.shell(listing).text

    for _ in 1...2 { try repo.transit("hooks", "install") }
    try expectClosing()
    try repo.git("push", "-q")
    let log = try repo.read("../log").split(separator: "\n")
    try #require(log.count == 3, "each hook runs once")
    #expect(try log[1] == "post-commit   \(repo.git("log", "-1", "--format=%h"))", "it runs after Transit's")
    #expect(log.last?.hasPrefix("pre-push origin refs/heads/main") == true)
    try repo.write("../status", "1")
    #expect(try !repo.attempt("git", "commit", "--allow-empty", "-m", "Refused").succeeded)

    try repo.transit("hooks", "uninstall")
    #expect(try repo.shell(listing).text == before)
    #expect(try states() == ["missing"])
  }

  @Test func aHookThatIsSwitchedOffStaysOff() throws {
    try repo.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
    try repo.transit("hooks", "install")
    try expectClosing()
  }

  @Test func anUntrackedHooksPathIsUsed() throws {
    try repo.git("config", "core.hooksPath", ".hooks")
    try repo.transit("hooks", "install")
    try expectClosing()
    #expect(try repo.git("ls-files", ".hooks").isEmpty)
  }

  @Test(arguments: [true, false]) func aTrackedOrSharedFolderIsLeftAloneAndItsLinesPrinted(isTracked: Bool) throws {
    let folder = isTracked ? ".hooks" : "\(repo.sandbox.root)/shared"
    try repo.write("\(folder)/post-commit", "#!/bin/sh\n", executable: true)
    try repo.commitAll("Hooks")
    try repo.git("config", isTracked ? "--local" : "--global", "core.hooksPath", folder)
    let said = try repo.transit("init").errorText
    #expect(try repo.shell("ls \(folder); cat \(folder)/*").text == "post-commit\n#!/bin/sh\n")
    #expect(try states() == ["manual"])

    for hook in try repo.json([HookJSON].self, "hooks") {
      #expect(said.contains(hook.line))
      try repo.write("\(folder)/\(hook.hook)", "#!/bin/sh -e\n\(hook.line)\n", executable: true)
    }
    try expectClosing()
    try repo.write(".transit/tasks/bad.md", "---\nstatus: x\n---\n")
    #expect(throws: Folder.Failure.self) { try repo.commitAll("Bad") }
    #expect(try states() == ["installed"])
  }

  @Test func husky() throws {
    try repo.installHusky()
    try repo.write(".husky/pre-commit", "touch ../husky-ran\n")
    try repo.commitAll("Husky")
    try repo.transit("init")
    #expect(try repo.status().isEmpty)
    try expectClosing()
    #expect(try repo.has("../husky-ran"))
  }

  @Test(.disabled(if: Machine.gitRunsConfiguredHooks, "needs a git before 2.54"))
  func theUserHearsThatHuskyWritesOverTheHook() throws {
    try repo.installHusky()
    #expect(try repo.transit("init").errorText.contains("husky"))
    try repo.installHusky()
    #expect(try repo.transit("list").errorText.contains("transit init"))
  }

  @Test(.disabled(if: Machine.gitRunsConfiguredHooks, "needs a git before 2.54"))
  func anEntryThatThisGitIgnoresIsNotCounted() throws {
    try repo.git("config", "hook.mine.command", "transit hook post-commit")
    try repo.git("config", "hook.mine.event", "post-commit")
    #expect(try states() == ["missing"])
    #expect(try repo.failure("hooks", "install", "--config").hint.contains("2.54"))
    try repo.transit("hooks", "install")
    try expectClosing()
  }

  @Test func aLineOfTheUsersTakesThePlaceOfTheBlock() throws {
    try repo.transit("hooks", "install")
    let line = "transit hook post-commit\n"
    try repo.write(".git/hooks/post-commit", repo.read(".git/hooks/post-commit") + line, executable: true)
    try repo.transit("hooks", "install")
    #expect(try repo.read(".git/hooks/post-commit") == "#!/bin/sh\n" + line)
  }

  @Test(.enabled(if: Machine.has("pre-commit"), "needs pre-commit from PyPI"), arguments: [true, false])
  func preCommit(transitFirst: Bool) throws {
    let configuration = """
      repos:
      - repo: local
        hooks:
        - {id: mark, name: mark, entry: touch ../ran, language: system, always_run: true, pass_filenames: false}

      """
    try repo.write(".pre-commit-config.yaml", configuration)
    try install(["pre-commit", "install", "-t", "pre-commit", "-t", "post-commit"], transitFirst: transitFirst)
  }

  @Test(.enabled(if: Machine.has("lefthook"), "needs lefthook from PyPI"), arguments: [true, false])
  func lefthook(transitFirst: Bool) throws {
    let configuration = """
      post-commit:
        commands:
          mark:
            run: touch ../ran
      pre-commit:
        commands:
          none:
            run: 'true'

      """
    try repo.write("lefthook.yml", configuration)
    try install(["lefthook", "install"], transitFirst: transitFirst)
  }

  /// Installs a hook manager twice, around or after Transit, and expects both to run.
  private func install(_ command: [String], transitFirst: Bool) throws {
    try repo.commitAll("Configure")
    if transitFirst { try repo.transit("init") }
    try repo.run(command)
    try repo.transit("init")
    try repo.run(command)
    try expectClosing()
    #expect(try repo.has("../ran"))
    #expect(try states() == ["installed"])
    try repo.write(".transit/tasks/bad.md", "---\nstatus: x\n---\n")
    #expect(throws: Folder.Failure.self) { try repo.commitAll("Bad") }
    try repo.transit("hooks", "uninstall")
    try repo.commitAll("Closes T-1")
    #expect(try repo.task("1").status == "idea")
  }
}
