import Git
import Platform
import TestSupport
import Testing

@Suite struct MessageIndexTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().repository() }

  /// The subjects of the commits that mention T-1, newest first.
  private func subjects(in folder: Folder? = nil) throws -> [Substring] {
    let repository = try (folder ?? repo).openRepository()
    let index = try MessageIndex(of: repository, matching: "t-[0-9]", cachedAt: repository.gitDirectory / "own/index")
    return index.commits(with: [(text: "T-1", isNumber: true)]).map { $0.message.dropLast() }
  }

  @Test func itFollowsHeadThroughCommitsResetsAndPruning() throws {
    #expect(try subjects().isEmpty)
    for message in ["a T-1", "b T-12", "c", "d t-1, T-1"] { try repo.commitAll(message) }
    #expect(try subjects() == ["d t-1, T-1", "a T-1"])
    #expect(try repo.has(".git/own/index"))

    try repo.shell("git reset -q --hard HEAD~2 && git commit -q --allow-empty -m 'e T-1' && git pack-refs --all")
    #expect(try subjects() == ["e T-1", "a T-1"])

    // The commit that the file was made for is pruned.
    try repo.shell("git checkout -q --detach HEAD~1 && git branch -qD main")
    try repo.shell("git reflog expire --expire=now --all && git gc -q --prune=now")
    #expect(try subjects() == ["a T-1"])

    try repo.shell("printf damage | dd of=.git/own/index bs=1 seek=90 conv=notrunc")
    #expect(try subjects() == ["a T-1"])
  }

  @Test func deepeningAShallowCloneIsNoticed() throws {
    for message in ["a T-1", "b T-1"] { try repo.commitAll(message) }
    try repo.git("clone", "-q", "--depth", "1", "file://\(repo.path)", "../shallow")
    let clone = repo.sandbox.top["shallow"]
    #expect(try subjects(in: clone) == ["b T-1"])
    try clone.git("fetch", "-q", "--unshallow")
    #expect(try subjects(in: clone) == ["b T-1", "a T-1"])
  }
}
