import TestSupport
import Testing

/// `LibraryUser` is a program that can see only TransitKit's public symbols, as one in another package would.
@Suite struct LibraryTests {
  @Test func aProgramCanKeepTasksWithThePublicInterface() throws {
    let repo = try Sandbox().tracker(tasks: ["Already here"])
    let result = try repo.run([Sandbox.builtProducts.appending("LibraryUser").string])
    let expected = """
      added T-2 bug in iOS, due 2031-02-03
      edit changes: true, again: false
      taken: in-progress, second taker: STATUS_CHANGED
      urgent bugs in iOS: T-2
      due before 2031-02-03: none
      with a branch: T-2
      by name: T-1, T-2
      unknown project: PROJECT_NOT_FOUND
      checklist: [x] Reproduce, [ ] Write a test; 1 done
      comments: Tester: Only with a café's Wi-Fi
      search: T-2 | Only with a café's Wi-Fi
      planned: T-3, T-4; T-4 waits for T-3
      next: T-3, for another: none
      a cycle of 2
      approved: true
      unblocked: T-4
      v2: 1 of 2
      claimed: T-4 by robot
      refused: held
      released: true
      later elsewhere: none
      committed: T-1

      """
    #expect(result.text == expected)
    #expect(result.errorText.isEmpty)
  }

  @Test func warningsReachTheProgram() throws {
    let repo = try Sandbox().tracker(tasks: ["Already here"])
    try repo.transit("config", "autoCommit", "true")
    try repo.write(".git/hooks/commit-msg", "#!/bin/sh\nexit 1\n", executable: true)
    let result = try repo.run([Sandbox.builtProducts.appending("LibraryUser").string])
    #expect(result.text.contains("warning: The change is saved but not committed."))
    #expect(result.errorText.isEmpty)
  }
}
