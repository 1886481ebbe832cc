import TestSupport
import Testing

@Suite struct LayoutVersionTests {
  @Test func everyBinaryFileInTheGitDirectoryNamesItsLayout() throws {
    let repo = try Sandbox().tracker()
    let issues = (1...40).map { #"{"id": "b-\#($0)", "title": "Task", "comments": ["A note"]}"# + "\n" }
    try repo.with(input: issues.joined().utf8).transit("import", "-", "--project", "Web")
    try repo.commitAll("Import T-1")
    try repo.shell(
      """
      git switch -qc side && transit edit 1 --name Side && git commit -qam Side
      git switch -q main && transit edit 1 --name Main && git commit -qam Main
      git merge -q --no-edit side
      transit claim 2 && transit show 1
      """)
    // Files are cached only once they are a little old.
    try repo.shell(
      """
      cd .git/transit
      until [ -f cache ] && [ -f comment-cache ] && [ -f unnumbered ] && ls | grep -q opening; do
        (cd ../.. && transit search note && git commit -q --allow-empty -m Work)
      done
      """)

    let paths = try repo.shell("find .git/transit -type f").text.split(separator: "\n").map(String.init)
    let binary = try paths.filter { try repo.bytes($0).contains(0) }
    let names = Set(binary.map { $0.split(separator: "/")[2].replacing(/-\d+$/, with: "") })
    let caches: Set<Substring> = ["branch-cache", "cache", "comment-cache", "lease-cache", "mentions", "unnumbered"]
    #expect(names == caches.union(["claims", "journal", "opening", "overwritten"]))
    for path in binary {
      let mark = String(decoding: try repo.bytes(path).prefix(8), as: UTF8.self)
      #expect(mark.wholeMatch(of: /TRANSIT[1-9]/) != nil, "\(path)")
    }
  }
}
