import Git
import Platform
import TestSupport
import Testing

@Suite struct ConnectionTests {
  @Test func onlyCallsToTheRemoteUseUpTheAllowance() throws {
    let (clone, _) = try Sandbox().team()
    let repository = try clone.openRepository()
    let connection = Connection(to: "origin", of: repository, allowance: .seconds(600), mayPrompt: false)
    let branches = try connection.listBranches()
    let left = connection.timeLeft
    #expect(left < .seconds(600))

    // The branch is here already, so this runs git and yet needs no remote.
    try connection.download(branches)
    #expect(branches.count == 1)
    #expect(connection.timeLeft == left)
  }
}
