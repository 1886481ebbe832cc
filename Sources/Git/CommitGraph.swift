/// Which commit follows which in one history, read once so that many questions cost no more processes.
package struct CommitGraph {
  /// Children come before their parents. A commit's place in this list stands for it below.
  private let ids: [ObjectID]
  private let places: [ObjectID: Int]
  private let parents: [[Int]]

  package init(of head: ObjectID, in repository: Repository) throws {
    let lines = try repository.run(["rev-list", "--date-order", "--parents", head.description, "--"]).output
    let commits = lines.split(separator: 0x0A).map { line in
      line.split(separator: 0x20).compactMap { ObjectID(String(decoding: $0, as: UTF8.self)) }
    }
    ids = commits.map { $0[0] }
    let places = Dictionary(uniqueKeysWithValues: zip(ids, 0...))
    parents = commits.map { $0.dropFirst().compactMap { places[$0] } }
    self.places = places
  }

  /// Whether `descendant` has `ancestor` in its history. A commit has itself.
  package func isAncestor(_ ancestor: ObjectID, of descendant: ObjectID) -> Bool {
    guard let goal = places[ancestor], let start = places[descendant] else { return false }
    var visited: Set<Int> = []
    var pending = [start]
    while let place = pending.popLast() {
      if place == goal { return true }
      if place < goal, visited.insert(place).inserted { pending += parents[place] }
    }
    return false
  }

  /// The commits that a merge brought in: those that it has and its first parent has not.
  package func commits(broughtBy merge: ObjectID) -> [ObjectID] {
    guard let start = places[merge], let mainline = parents[start].first else { return [] }
    var onMainline: Set<Int> = [mainline]
    var pending = Set(parents[start].dropFirst())
    var brought: [ObjectID] = []
    // Going down the list, every child of a commit has been seen by the time that the commit is.
    for place in start + 1..<ids.count {
      if pending.isEmpty { break }
      let isPending = pending.remove(place) != nil
      if onMainline.remove(place) != nil {
        onMainline.formUnion(parents[place])
      } else if isPending {
        brought.append(ids[place])
        pending.formUnion(parents[place])
      }
    }
    return brought
  }
}
