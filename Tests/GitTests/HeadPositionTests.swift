import Git
import TestSupport
import Testing

@Suite struct HeadPositionTests {
  @Test func aPackedBranchIsReadAsGitReadsIt() throws {
    let repo = try Sandbox().repository()
    let commit = "git commit -q --allow-empty -m"
    let steps = [
      "\(commit) One; git branch other; git pack-refs --all", "\(commit) Two", "git pack-refs --all",
      // The packed entry of main is then out of date.
      "git symbolic-ref refs/heads/main refs/heads/other",
    ]
    for step in steps {
      try repo.shell(step)
      #expect(try repo.openRepository().head()?.description == repo.git("rev-parse", "HEAD"), "\(step)")
    }
  }
}
