import TestSupport
import Testing

@Suite struct DoctorTests {
  @Test func theSetUpOfAFreshCloneIsReportedAndMended() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.team()
    let clone = try sandbox.clone("c", setUp: false)
    let result = try clone.attempt("transit", "doctor")
    #expect(result.status == 1)
    #expect(result.text.contains("merge driver"))
    #expect(result.text.contains("post-commit"))
    #expect(try clone.json(DoctorJSON.self, "doctor", "--fix").fixed.count == 5)
    #expect(try clone.status().isEmpty)

    try clone.git("config", "transit.timeout", "soon")
    #expect(try clone.attempt("transit", "doctor").text.contains("transit.timeout"))
    #expect(try clone.failure("add", "X").hint.contains("\"soon\""))
    #expect(try clone.tasks().isEmpty)
  }

  @Test func whatGitCleanTookComesBack() throws {
    let repo = try Sandbox().tracker()
    try repo.git("switch", "-qc", "side")
    try repo.add("On a branch")
    try repo.commitAll("Side")
    try repo.git("switch", "-q", "main")
    try repo.add("Stashed")
    try repo.git("stash", "-uq")
    let task = try repo.add("Never committed", "-d", "Precious")
    try repo.git("clean", "-fdq")
    let report: DoctorJSON = try repo.attempt("transit", "doctor", "--json").decoded()
    #expect(report.problems.map(\.path) == [task.path])
    try repo.transit("doctor", "--fix")
    #expect(try repo.task("3").description == "Precious")
    #expect(try repo.tasks().count == 1)
  }

  @Test func evenAWholeTracker() throws {
    let repo = try Sandbox().repository()
    try repo.transit("init", "--project", "Web")
    try repo.add("One")
    let files = try repo.trackerFiles()
    try repo.git("clean", "-fdq")
    try repo.transit("doctor", "--fix")
    #expect(try repo.trackerFiles() == files)
  }

  @Test func fixLeavesWhatHasNoOneRightAnswer() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    let path = ".transit/tasks/T-1-one.md"
    try repo.replace(
      "status: idea\ntype: feature", with: "status: idea\nstatus: done\ntype: bug\ntype: bug\ndue: 03/04/2027", in: path
    )
    let report: DoctorJSON = try repo.attempt("transit", "doctor", "--fix", "--json").decoded()
    #expect(report.fixed.count == 1)
    #expect(report.problems.count == 2)
    #expect(try repo.read(path).contains("status: idea\nstatus: done\ntype: bug\ndue: 03/04/2027\n"))
  }

  @Test(arguments: [["undo"], ["doctor", "--forget"]]) func aDeletedFileCanBeLetGo(command: [String]) throws {
    let repo = try Sandbox().tracker()
    try repo.shell("rm '\(repo.add("One").path)'")
    try repo.run(["transit"] + command)
    #expect(try repo.transit("doctor", "--fix").succeeded)
    #expect(try repo.tasks().isEmpty)
  }
}
