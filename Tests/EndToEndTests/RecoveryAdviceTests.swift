import TestSupport
import Testing

/// What a merge tells the user to run must bring back what it overwrote.
@Suite struct RecoveryAdviceTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws {
    repo = try Sandbox().tracker()
    try repo.add("One", "-d", "At first")
    try repo.commitAll("Add")
  }

  /// Merges an earlier and a later change to T-1, and returns the first command that the merge names.
  private func advice(losing earlier: String, to later: String) throws -> String {
    for (branch, day, change) in [("side", 1, earlier), ("main", 2, later)] {
      let dated = repo.at("2040-01-0\(day)T00:00:00Z")
      try dated.git("switch", "-qC", branch, "main")
      try dated.shell(change)
      try dated.commitAll("Edit")
    }
    let said = try repo.run(["git", "merge", "-q", "--no-edit", "side"]).errorText
    return try firstCommand(namedIn: said)
  }

  private func firstCommand(namedIn message: String) throws -> String {
    let match = try #require(message.firstMatch(of: /`(?<command>transit [^`]+)`/))
    return String(match.command)
  }

  @Test(arguments: [
    ("transit edit 1 --name Lost", "transit edit 1 --status spec", "combine"),
    ("transit edit 1 --tag Lost", "transit edit 1 --tag other", "combine"),
    ("transit edit 1 --name Lost", "transit edit 1 --name Later", "restore"),
    ("transit edit 1 -d Lost", "transit edit 1 -d Later", "restore"),
    ("transit edit 1 --meta key=Lost", "transit edit 1 --meta key=Later", "restore"),
    ("transit edit 1 --name Lost --tag more", "transit edit 1 --name Later", "restore"),
    (
      "sed -i.old 's/^name:/# Lost\\\nname:/' .transit/tasks/T-1-one.md; rm .transit/tasks/*.old", "transit done 1",
      "restore"
    ),
  ])
  func followingTheAdviceBringsTheLossBack(earlier: String, later: String, verb: String) throws {
    let command = try advice(losing: earlier, to: later)
    #expect(command == "transit conflicts \(verb) T-1")
    #expect(try !repo.read(path).contains("Lost"))
    try repo.shell(command)
    #expect(try repo.read(path).contains("Lost"))
  }

  @Test func aMergeByFieldsAdvisesRestoringToo() throws {
    try repo.write(".transit/config.yml", "format: 1\nmerge: fields\n")
    try repo.commitAll("Merge by fields")
    let command = try advice(losing: "transit edit 1 --name Lost --tag more", to: "transit edit 1 --name Later")
    #expect(command == "transit conflicts restore T-1")
  }

  @Test func combiningThatBringsNothingBackFailsAndSettlesNothing() throws {
    _ = try advice(losing: "transit edit 1 --name Lost", to: "transit edit 1 --name Later")
    let failure = try repo.failure("conflicts", "combine", "T-1")
    #expect(failure.status == 1)
    #expect(try repo.attempt("transit", "conflicts", "combine", "T-1").text == "")
    #expect(try repo.attempt("transit", "conflicts", "combine", "T-1", "--json").text.contains(#""kept": ["name"]"#))
    #expect(try repo.json([ConflictJSON].self, "conflicts").count == 1)
    #expect(try repo.status() == "")

    try repo.shell(firstCommand(namedIn: failure.hint))
    #expect(try repo.task("1").name == "Lost")
  }

  @Test func combiningPartOfALossSaysWhatStaysLost() throws {
    _ = try advice(losing: "transit edit 1 --name Lost --tag more", to: "transit edit 1 --name Later")
    let said = try repo.transit("conflicts", "combine", "T-1").errorText
    #expect(said.contains("changed name"))
    #expect(said.contains("transit conflicts restore"))
    #expect(try repo.task("1").tags == ["more"])
  }
}
