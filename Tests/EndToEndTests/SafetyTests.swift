import Platform
import TestSupport
import Testing

@Suite struct SafetyTests {
  @Test func twentyProcessesEditingOneTaskAreAllKept() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    _ = try inParallel(20) { try repo.transit("edit", "1", "--meta", "k\($0)=v", "--tag", "t\($0)") }
    let task = try repo.task("1")
    #expect(task.metadata?.count == 20)
    #expect(task.tags?.count == 20)
  }

  @Test(arguments: [false, true]) func twentyProcessesAddingGetTwentyNumbers(hasRemote: Bool) throws {
    let sandbox = try Sandbox()
    let repo = try hasRemote ? sandbox.team().0 : sandbox.tracker()
    let added = try inParallel(20) { try repo.add("Task \($0)") }
    #expect(added.compactMap(\.displayId).sorted() == Array(1...20))
    #expect(try repo.tasks().map(\.path).sorted() == added.map(\.path).sorted())
  }

  @Test func ofRivalsClaimingATaskOneWins() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    let statuses = try inParallel(10) { _ in try repo.attempt("transit", "start", "1", "--if-status", "idea").status }
    #expect(statuses.sorted() == [0] + Array(repeating: 1, count: 9))
  }

  private static let longTexts = ["a", "b"].map { String(repeating: $0 + "\n", count: 100_000) + "end" }

  /// Replaces one long description with the other, kills that command, and expects the file to hold one of them whole.
  ///
  /// - Parameter delay: How far the shell counts between the first bytes reaching the disk and the kill.
  /// - Returns: Whether the kill came before the command had ended.
  private func killAnEdit(in repo: Folder, delay: Int) throws -> Bool {
    let oldText = try repo.task("1").description
    let newText = try #require(Self.longTexts.first { $0 != oldText })
    try repo.write("../text", newText)
    let script = """
      rm -f .git/transit/staging/0
      transit edit 1 -d - < ../text &
      child=$!
      until [ -e .git/transit/staging/0 ] || ! kill -0 $child; do :; done
      count=0
      while [ $count -lt \(delay) ]; do count=$((count + 1)); done
      kill -9 $child
      wait $child
      """
    let status = try repo.attempt("sh", "-c", script).status

    let task = try repo.task("1")
    let isWhole = Self.longTexts.contains { $0 == task.description }
    try #require(isWhole, "after a delay of \(delay)")
    #expect(task.problems.isEmpty)
    #expect(try repo.git("status", "--porcelain", "--ignored") == " M \(task.path)")
    return status == 128 + SIGKILL
  }

  /// The kill comes as soon as the new contents begin to reach the disk, then a little later each time.
  @Test func aProcessKilledInMidWriteLeavesTheOldFileOrTheNew() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.with(input: Self.longTexts[0].utf8).transit("edit", "1", "-d", "-")
    // A busy machine can hold the shell up until the command has ended, so the first kill is repeated until it hits.
    try HangGuard.wait(for: "a kill in mid-write") { try killAnEdit(in: repo, delay: 0) }
    for round in 1..<12 { _ = try killAnEdit(in: repo, delay: round * round * 40) }
    try repo.transit("done", "1")
    try repo.transit("undo")
    #expect(try repo.task("1").status == "idea")
  }

  @Test func aFullDiskChangesNothing() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    let result = try repo.attempt(
      "sh", "-c", "ulimit -f 8; transit edit 1 --json -d \(String(repeating: "x", count: 20_000))")
    #expect(result.status == 1)
    #expect(result.text.contains("IO_FAILED"))
    #expect(try repo.status().isEmpty)
  }

  @Test func linksAreNotFollowedAndNoValueBecomesAPath() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.write("../outside/secret.md", "# Secret\n")
    try repo.shell(
      """
      ln -s ../../../outside/secret.md .transit/tasks/link.md
      ln -s ../../../outside .transit/tasks/folder
      mkfifo .transit/tasks/pipe.md
      """)
    let list = try repo.transit("list")
    #expect(!list.text.contains("Secret"))
    #expect(list.errorText.contains("link.md:1: This is a symbolic link"))
    #expect(try repo.failure("done", ".transit/tasks/link.md").code == "TASK_NOT_FOUND")
    #expect(try repo.failure("done", ".transit/tasks/pipe.md").code == "INVALID_FILE")
    #expect(try repo.add("../../../outside/x").path == ".transit/tasks/T-2-outside-x.md")
    try repo.transit("project", "add", "../../outside/p")

    try repo.shell("rm -r .transit/tasks; ln -s ../../outside .transit/tasks")
    #expect(try repo.failure("add", "Escape", "-p", "Web").code == "INVALID_FILE")
    try repo.shell("rm -r .transit; ln -s ../outside .transit")
    #expect(try repo.failure("init").code == "INVALID_FILE")
    #expect(try repo.shell("ls -A ../outside; cat ../outside/secret.md").text == "secret.md\n# Secret\n")
  }

  @Test func eachLimitRefusesOneFileUnderAMemoryCap() throws {
    let repo = try Sandbox().tracker(tasks: ["Fine"])
    let bomb = (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1), *a\($0 - 1)]\n" }.joined()
    let files: [String: (frontmatter: String, cause: String)] = [
      "frontmatter": ("x: " + String(repeating: "y", count: 65_536), "64 KiB"),
      "deep": ("x: " + String(repeating: "[", count: 60_000), "64 levels"),
      "name": ("name: " + String(repeating: "n", count: 1001), "1001 characters"),
      "bomb": ("a0: &a0 [x]\n\(bomb)tags: *a40", "not a list"),
    ]
    for (name, file) in files { try repo.write(".transit/tasks/\(name).md", "---\n\(file.frontmatter)\n---\n") }
    try repo.shell("dd if=/dev/null of=.transit/tasks/huge.md bs=1048576 seek=8192")

    let capped = "ulimit -v 400000 || :; "
    let tasks: [TaskJSON] = try repo.shell(capped + "transit list --json").decoded()
    var causes = files.mapValues(\.cause)
    causes["huge"] = "4 MiB"
    for (name, cause) in causes {
      let task = try #require(tasks.first { $0.path.hasSuffix("/\(name).md") }, "\(name)")
      #expect(task.problems.first?.cause.contains(cause) == true, "\(name)")
    }
    #expect(tasks.first?.name == "Fine")
    #expect(tasks.first?.problems.isEmpty == true)
    #expect(try repo.attempt("sh", "-c", capped + "yes | transit add Endless -d -").errorText.contains("4 MiB"))
    #expect(try repo.attempt("sh", "-c", capped + "transit done .transit/tasks/huge.md").status == 1)
  }
}
