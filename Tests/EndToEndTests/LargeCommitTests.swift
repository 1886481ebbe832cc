import TestSupport
import Testing

/// The hooks take short cuts through a commit of many files, and must still miss nothing in it.
@Suite struct LargeCommitTests {
  private let repo: Folder

  init() throws {
    repo = try Sandbox().tracker()
    let sheet = "name,status\n" + (1...120).map { "Task \($0),idea\n" }.joined()
    try repo.with(input: sheet.utf8).transit("import", "-")
  }

  @Test func aHandEditIsStampedAndATaskIsClosedAmongThem() throws {
    try repo.replace("status: idea", with: "status: spec", in: repo.task("7").path)
    let untouched = try repo.read(repo.task("8").path)
    try repo.commitAll("Import, closes T-9")
    #expect(try repo.status().isEmpty)
    #expect(try !repo.git("show", "HEAD:" + repo.task("7").path).contains("modificationDate: 1970"))
    #expect(try repo.git("show", "HEAD:" + repo.task("9").path).contains("status: done"))
    #expect(try repo.read(repo.task("8").path) == untouched)
  }

  @Test func theStagedVersionIsCheckedAndNotTheWorkTrees() throws {
    let path = try repo.task("7").path
    try repo.replace("status: idea", with: "status: nonsense", in: path)
    try repo.git("add", "--all")
    try repo.replace("status: nonsense", with: "status: idea", in: path)
    #expect(try repo.attempt("git", "commit", "-m", "Import").errorText.contains("nonsense"))
  }
}
