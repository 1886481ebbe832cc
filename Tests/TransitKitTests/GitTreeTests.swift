import TestSupport
import Testing
import TransitKit

/// Tasks that are read from a commit must be those that a checkout of it has.
@Suite struct GitTreeTests {
  @Test func aBranchReadsAsItsCheckoutDoes() throws {
    let repo = try Sandbox().tracker(tasks: ["First", "Second"])
    try repo.shell("git switch -qc side && transit done 1 && transit add Third --tag ui && transit comment 2 Zebra")
    // A bare file, a copy, a faulty file and a link all need more than their own bytes.
    try repo.write(".transit/tasks/sub/bare.md", "# Only a heading\n")
    try repo.shell("cp .transit/tasks/T-2-second.md .transit/tasks/copy.md")
    try repo.replace("type: feature", with: "type: epic", in: ".transit/tasks/T-3-third.md")
    try repo.shell("ln -s T-1-first.md .transit/tasks/link.md")
    try repo.commitAll("Side", hooks: false)
    let tracker = try Tracker.open(in: repo)
    let checkedOut = try tracker.reader.listing(of: .everything)
    let comments = try tracker.reader.comments()
    try #require(checkedOut.tasks.count == 5)
    try #require(checkedOut.problems.count == 2)

    try repo.git("switch", "-q", "main")
    let side = try tracker.reader(at: "side")
    #expect(try side.listing(of: .everything).tasks == checkedOut.tasks)
    #expect(try side.listing(of: .everything).problems == checkedOut.problems)
    #expect(try side.comments() == comments)
    #expect(try side.search("zebra", among: .everything).matches.map(\.task.number) == [2])
    #expect(try tracker.tasks().map(\.status) == [.idea, .idea])
    #expect(try repo.status().isEmpty)
  }

  @Test func whatIsNotCommittedIsNotInTheCommit() throws {
    let repo = try Sandbox().tracker(tasks: ["First"])
    try repo.shell("transit start 1 && transit add Second")
    let tasks = try Tracker.open(in: repo).tasks(matching: .everything, at: "HEAD")
    #expect(tasks.map(\.name) == ["First"])
    #expect(tasks.map(\.status) == [.idea])
  }

  @Test(arguments: ["nowhere", "--all", "", "HEAD:code.txt", "HEAD\nHEAD"])
  func aRevisionThatNamesNoCommitIsRefused(revision: String) throws {
    let tracker = try Tracker.open(in: Sandbox().tracker())
    let error = #expect(throws: TransitError.self) { try tracker.tasks(matching: .everything, at: revision) }
    #expect(error?.code == .invalidInput)
  }

  @Test func aCommitOfANewerFormatIsRefused() throws {
    let repo = try Sandbox().tracker(tasks: ["First"])
    try repo.git("switch", "-qc", "newer")
    try repo.replace("format: 1", with: "format: 99", in: ".transit/config.yml")
    try repo.commitAll("Upgrade", hooks: false)
    try repo.git("switch", "-q", "main")
    let tracker = try Tracker.open(in: repo)
    let error = #expect(throws: TransitError.self) { try tracker.tasks(matching: .everything, at: "newer") }
    #expect(error?.fix.contains("Upgrade Transit") == true)
  }
}
