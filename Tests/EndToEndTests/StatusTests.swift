import TestSupport
import Testing

@Suite struct StatusTests {
  private struct StatusJSON: Decodable {
    struct Sync: Decodable {
      let uncommitted: Int
    }

    let waiting: [TaskJSON]
    let active: [TaskJSON]
    let mine: [TaskJSON]
    let overdue: [TaskJSON]
    let next: [TaskJSON]
    let sync: Sync
  }

  private let repo: Folder
  private let remoteAgent: Folder

  init() throws {
    (repo, remoteAgent) = try Sandbox().team(tasks: ["Spec", "Review", "Merge", "Busy", "Dead", "Late", "Far"])
    try repo.addWorkTree("tree").acting(as: "ann").shell(
      "transit claim 1 --status spec; transit move 1 ready-for-implementation; transit claim 4")
    try repo.acting(as: "bob").onBranch("it's$(b)", "transit claim 2; transit move 2 ready-for-review")
    try repo.acting(as: "cy").onBranch("c", "transit claim 3; transit done 3")
    try repo.acting(as: "dee").at("2020-01-01T00:00:00Z").onBranch("d", "transit claim 5 --for 1m")
  }

  @Test func itSaysWhatWaitsAndWhoIsAtWork() throws {
    try repo.transit("edit", "6", "--due", "2020-01-01", "--assignee", "me")
    try remoteAgent.acting(as: "eve").transit("claim", "7")
    let status = try repo.json(StatusJSON.self, "status", "--fetch")
    #expect(status.waiting.map(\.displayId) == [1, 2, 3])
    #expect(status.active.map(\.claim?.actor) == ["dee", "ann", "eve"])
    #expect(status.mine.map(\.displayId) == [6])
    #expect(status.overdue.map(\.displayId) == [6])
    #expect(status.next.map(\.displayId) == [6, 5])
    #expect(status.sync.uncommitted == 1)
    for line in try repo.onTerminal("NO_COLOR=1 transit status", columns: 80).split(separator: "\n") {
      #expect(line.count <= 80)
    }
  }

  @Test func runningItsCommandsClearsWhatWaits() throws {
    let commands = try repo.transit("status").text.matches(of: /→ (.+)/).map { String($0.1) }
    let accepting = commands.filter { $0.contains("approve") || $0.contains("git merge") }
    #expect(accepting.count == 3)
    for command in accepting.reversed() { try repo.shell(command) }
    #expect(try repo.json(StatusJSON.self, "status").waiting.isEmpty)
    #expect(try repo.tasks().prefix(3).map(\.status) == ["idea", "done", "done"])
  }

  @Test func aHandoverThatHasNotArrivedIsStillListed() throws {
    let status = try remoteAgent.transit("status", "--fetch").text
    #expect(status.contains("handed over as ready-for-review, but that version is not the latest here · bob"))
    #expect(status.contains("transit release T-2 --force"))
  }

  @Test func primeStaysShortHoweverMuchThereIs() throws {
    let agent = repo.acting(as: String(repeating: "n", count: 200))
    for number in 1...12 { try repo.add(String(repeating: "long ", count: 50) + "\(number)", "--priority", "urgent") }
    for _ in 1...6 { _ = try agent.claimNext() }
    let text = try agent.transit("prime").text
    #expect(text.count < 3000)
    #expect(text.contains("next --claim"))
    #expect(text.contains("- T-8 long"))
    #expect(text.contains("- T-14 long"))
    #expect(!text.contains("git "))
  }
}
