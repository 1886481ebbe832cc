import Git
import TestSupport
import Testing

@Suite struct TreeTests {
  /// Names that sort differently as files and as folders.
  private static let names = ["a", "a.md", "a-b", "a0", "é"]

  @Test(arguments: 1...5) func editedTreesAreTheOnesThatGitWrites(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let folder = try Sandbox().repository()
    let objects = try folder.openRepository().openObjects()
    var tree = try objects.emptyTree()
    var paths: Set<String> = []
    for round in 0..<8 {
      let blob = try objects.write(Object(.blob, Array("\(round)".utf8)))
      let entry = TreeEntry(mode: TreeEntry.fileMode, id: blob)
      let changes = randomChanges(to: &paths, adding: entry, using: &random)
      tree = try objects.tree(tree, applying: changes)
      try stage(changes, in: folder, anyHash: tree)
      #expect(try tree.description == folder.git("write-tree"))
    }
  }

  /// Adds four files, and removes those that are in their way and a few others.
  private func randomChanges(to paths: inout Set<String>, adding entry: TreeEntry, using random: inout SeededRandom)
    -> [String: TreeEntry?]
  {
    var changes: [String: TreeEntry?] = [:]
    for _ in 0..<4 {
      let depth = random.number(1...3)
      let path = (0..<depth).map { _ in random.pick(Self.names) }.joined(separator: "/")
      for other in paths.sorted() {
        let isInTheWay = other.hasPrefix(path + "/") || path.hasPrefix(other + "/")
        guard isInTheWay || random.chance(10) else { continue }
        changes.updateValue(nil, forKey: other)
        paths.remove(other)
      }
      changes[path] = entry
      paths.insert(path)
    }
    return changes
  }

  /// Makes the same changes in git's index. Mode 0 removes a path, whatever hash stands beside it.
  private func stage(_ changes: [String: TreeEntry?], in folder: Folder, anyHash: ObjectID) throws {
    var removals = ""
    var additions = ""
    for (path, entry) in changes {
      if let entry {
        additions += "\(entry.mode) \(entry.id)\t\(path)\n"
      } else {
        removals += "0 \(anyHash)\t\(path)\n"
      }
    }
    try folder.with(input: (removals + additions).utf8).git("update-index", "--index-info")
  }
}
