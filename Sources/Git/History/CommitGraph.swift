import UnicodeText

/// Which commit follows which in one history, read once so that many questions cost no more processes.
package struct CommitGraph {
  /// Children come before their parents. A commit's place in this list stands for it below.
  private let ids: [ObjectID]
  private let places: [ObjectID: Int]
  private let parents: [[Int]]

  package init(of head: ObjectID, in repository: Repository) throws {
    let output = try repository.run(["rev-list", "--date-order", "--parents", head.description, "--"]).output
    let commits = ListedCommit.all(in: output)
    ids = commits.map(\.id)
    let places = Dictionary(uniqueKeysWithValues: zip(ids, 0...))
    parents = commits.map { commit in
      commit.parents.compactMap { places[$0] }
    }
    self.places = places
  }

  /// Whether `descendant` has `ancestor` in its history. A commit has itself.
  package func isAncestor(_ ancestor: ObjectID, of descendant: ObjectID) -> Bool {
    guard let goal = places[ancestor], let start = places[descendant] else { return false }
    var visited: Set<Int> = []
    var pending = [start]
    while let place = pending.popLast() {
      if place == goal { return true }
      // What comes after the goal in the list cannot have it as an ancestor.
      guard place < goal else { continue }
      let isNew = visited.insert(place).inserted
      if isNew { pending += parents[place] }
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
      let isOnMainline = onMainline.remove(place) != nil
      if isOnMainline {
        onMainline.formUnion(parents[place])
      } else if isPending {
        brought.append(ids[place])
        pending.formUnion(parents[place])
      }
    }
    return brought
  }
}

/// A line of `git rev-list --parents`.
struct ListedCommit {
  let id: ObjectID
  let parents: ArraySlice<ObjectID>

  static func all(in output: [UInt8]) -> [ListedCommit] {
    output.split(separator: .lineFeed).compactMap { line in
      let ids = line.split(separator: .space).compactMap { ObjectID(hex: $0) }
      guard let id = ids.first else { return nil }
      return ListedCommit(id: id, parents: ids.dropFirst())
    }
  }
}
