import Git
import TestSupport
import Testing

@Suite struct TreeTests {
  /// Names that sort differently as files and as folders.
  private static let names = ["a", "a.md", "a-b", "a0", "é"]

  @Test(arguments: 1...5) func editedTreesAreTheOnesThatGitWrites(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let folder = try Sandbox().repository()
    let repository = try #require(try Repository.enclosing(folder.path, environment: folder.environment))
    let objects = repository.openObjects()
    var tree = try objects.emptyTree()
    var paths: Set<String> = []
    for round in 0..<8 {
      var changes: [String: TreeEntry?] = [:]
      for _ in 0..<4 {
        let path = (0..<random.number(1...3)).map { _ in random.pick(Self.names) }.joined(separator: "/")
        for other in paths.sorted()
        where other.hasPrefix(path + "/") || path.hasPrefix(other + "/") || random.chance(10) {
          changes[other] = .some(nil)
          paths.remove(other)
        }
        let blob = try objects.write(Object(.blob, Array("\(round)".utf8)))
        changes[path] = TreeEntry(mode: TreeEntry.fileMode, id: blob)
        paths.insert(path)
      }
      tree = try objects.tree(tree, applying: changes)
      let removals = changes.filter { $1 == nil }.keys.map { "0 \(tree)\t\($0)\n" }
      let additions = changes.compactMap { path, entry in entry.map { "\($0.mode) \($0.id)\t\(path)\n" } }
      try folder.with(input: (removals + additions).joined().utf8).git("update-index", "--index-info")
      #expect(try tree.description == folder.git("write-tree"))
    }
  }
}
