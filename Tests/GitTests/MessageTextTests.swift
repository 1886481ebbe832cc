import Git
import Platform
import TestSupport
import Testing
import UnicodeText

/// Anyone who can push decides what a commit's message holds, and a long run of combining marks is slow to compare.
@Suite struct MessageTextTests {
  private let message = "See T-1 a" + String(repeating: "\u{301}\u{323}", count: 1000) + "\n"
  private let repo: Folder
  private let repository: Repository
  private let commit: ObjectID

  init() throws {
    repo = try Sandbox().repository()
    try repo.commitAll(message)
    repository = try repo.openRepository()
    commit = try #require(try repository.head())
  }

  @Test func everyWayOfReadingAMessageBreaksUpLongRunsOfMarks() throws {
    let index = try MessageIndex(of: repository, matching: "t-[0-9]", cachedAt: repository.gitDirectory / "index-of-1")
    let indexed = try #require(index.commits(with: [(text: "T-1", isNumber: true)]).first)
    let logged = try #require(try repository.commits(of: [commit], excluding: []).first)
    let stored = try CommitObject(commit, in: repository.openObjects())

    #expect(message.hasTooManyMarksInARow)
    for text in [indexed.message, logged.message, stored.message] {
      #expect(Array(text.utf8) == Array(message.withShortMarkRuns.utf8))
    }
  }

  @Test func aCommitThatIsWrittenAgainKeepsItsMarks() throws {
    let objects = repository.openObjects()
    let stored = try CommitObject(commit, in: objects)
    #expect(try stored.write(withTree: stored.tree, in: objects, of: repository) == commit)

    let copy = try stored.writeCopy(tree: stored.tree, parents: [], trailer: "Copy: yes", in: objects)
    let text = try repo.git("log", "-1", "--format=%B", copy.description)
    #expect(text.utf8.starts(with: message.utf8))
  }
}
