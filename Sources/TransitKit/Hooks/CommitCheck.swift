import Git
import Platform
import TransitStore

/// Finds the problems that a commit would introduce. Those that a parent of the commit has already do not count.
struct CommitCheck {
  let repository: Repository
  let store: Store
  let loader: SnapshotLoader

  func newProblemsInStagedFiles() throws -> [Problem] {
    let staged = try repository.stagedPaths(under: Layout.root).filter { Layout.kind(of: $0) != nil }
    let paths = try Set(staged).subtracting(repository.filtered(among: staged)).sorted()
    guard !paths.isEmpty else { return [] }
    let contents = try LargeCommit(repository: repository, store: store).stagedDocuments(at: paths)
    // A file that was only moved has the problems that it had.
    let removed = Set(try repository.files(repository.stagedDeletions(under: Layout.root), at: "HEAD"))
    var versions: [(path: String, document: Document)] = []
    for case (let path, let document?) in zip(paths, contents) where !removed.contains(document.bytes) {
      versions.append((path, document))
    }
    return try newProblems(in: versions)
  }

  /// The problems in these versions of files that HEAD's and MERGE_HEAD's versions do not have.
  func newProblems(in versions: [(path: String, document: Document)]) throws -> [Problem] {
    guard !versions.isEmpty else { return [] }
    let projects = try loader.projects()
    let checked = versions.parallelMap { [zone = loader.zone] path, document in
      (path: path, problems: Self.problems(in: document, at: path, projects: projects, zone: zone))
    }
    let faulty = checked.filter { !$0.problems.isEmpty }
    let parents = try ["HEAD", "MERGE_HEAD"].map { try repository.files(faulty.map(\.path), at: $0) }

    return faulty.enumerated().flatMap { index, file in
      let earlierProblems = parents.compactMap { $0[index] }.flatMap { bytes in
        Self.problems(in: Document(bytes), at: file.path, projects: projects, zone: loader.zone)
      }
      let known = Set(earlierProblems.map(\.gist))
      return file.problems.filter { !known.contains($0.gist) }
    }
  }

  private static func problems(in document: Document, at path: String, projects: ProjectSet, zone: Zone) -> [Problem] {
    switch Layout.kind(of: path) {
    case .task: TransitTask(TaskFile(document, path: path, zone: zone), projects: projects).problems
    case .project: ProjectFile(document, path: path).problems
    case .comment: CommentFile(document, path: path, zone: zone).problems
    case .milestone, nil: []
    }
  }
}
