import Platform

/// What to compare a commit with.
package struct CommitComparison: Sendable {
  let commit: ObjectID
  /// Nil stands for its own parents. A merge then changes only the files that differ from all of them.
  let other: ObjectID?

  package init(_ commit: ObjectID, with other: ObjectID? = nil) {
    self.commit = commit
    self.other = other
  }

  fileprivate var line: String { other.map { "\(commit) \($0)" } ?? commit.description }
}

/// How many commits stand to each other. No question takes more processes for more commits.
extension Repository {
  /// The commits that one of `tips` has and none of `excluded`. Children come before their parents.
  package func commits(of tips: [ObjectID], excluding excluded: [ObjectID]) throws -> [LogEntry] {
    guard !tips.isEmpty else { return [] }
    let request = GitInput.lines(tips) + GitInput.lines(excluded.map { "^\($0)" })
    let log = try rawLog(["--topo-order", "--stdin"], input: request)
    return LogEntry.records(in: log).parallelMap { LogEntry(record: $0) }.compactMap(\.self)
  }

  /// When each of these commits was committed, in seconds since 1970. What is missing or no commit is left out.
  package func commitDates(of commits: [ObjectID]) throws -> [ObjectID: Int64] {
    guard !commits.isEmpty else { return [:] }
    let arguments = ["rev-list", "--no-walk=unsorted", "--timestamp", "--ignore-missing", "--stdin"]
    var dates: [ObjectID: Int64] = [:]
    for line in try run(arguments, input: GitInput.lines(commits)).lines {
      let words = line.split(separator: " ")
      if words.count == 2, let id = ObjectID(words[1]) { dates[id] = Int64(words[0]) }
    }
    return dates
  }

  /// The commits that a move from `old` to `new` takes away and brings. Nil if one of the two is no longer here.
  package func movement(from old: ObjectID, to new: ObjectID) throws -> (lost: [ObjectID], gained: [ObjectID])? {
    let result = try attempt(["rev-list", "--left-right", "\(old)...\(new)", "--"])
    guard result.succeeded else { return nil }
    let lines = result.lines
    func commits(marked mark: Character) -> [ObjectID] {
      lines.filter { $0.first == mark }.compactMap { ObjectID($0.dropFirst()) }
    }
    return (commits(marked: "<"), commits(marked: ">"))
  }

  /// For each comparison, the files under `folder` that differ. A commit without a parent changes none.
  package func changes(under folder: String, in comparisons: [CommitComparison]) throws -> [[FileChange]] {
    // Large trees take long to compare, so a long list is shared between two processes.
    let longList = 200
    let size = comparisons.count < longList ? longList : (comparisons.count + 1) / 2
    let batches = Cores.batches(of: comparisons.count, size: size)
    let answers = try Cores.map(jobs: batches.count) { job in
      try differences(in: comparisons[batches[job]], options: ["-r", "--", folder])
    }
    return Array(answers.joined())
  }

  /// For each commit, the files and folders at the root that it changes.
  package func topLevelChanges(of commits: [ObjectID]) throws -> [[String]] {
    let comparisons = commits.map { CommitComparison($0) }
    return try differences(in: comparisons[...], options: ["--root"]).map { $0.map(\.path) }
  }

  private func differences(in comparisons: ArraySlice<CommitComparison>, options: [String]) throws -> [[FileChange]] {
    guard !comparisons.isEmpty else { return [] }
    let arguments = ["diff-tree", "--stdin", "--always", "-c"] + Self.rawChanges + options
    // git would read the whole index first, which takes longer than a few comparisons do.
    let withoutIndex = ["GIT_INDEX_FILE": (gitDirectory / "transit/no-index").string]
    var fields = try run(arguments, input: GitInput.lines(comparisons.map(\.line)), setting: withoutIndex).fields[...]
    // Each answer is the commit's hash, and then a pair of fields for each change.
    var answers: [[FileChange]] = []
    while fields.popFirst() != nil {
      var pairs: [String] = []
      while fields.first?.utf8.first == UInt8(ascii: ":") {
        pairs += fields.prefix(2)
        fields = fields.dropFirst(2)
      }
      answers.append(FileChange.all(in: pairs))
    }
    guard answers.count == comparisons.count else {
      throw GitError(operation: "git diff-tree", message: "It left out some of the commits.")
    }
    return answers
  }
}
