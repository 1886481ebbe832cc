import Git
import TransitStore

/// What git knows of when task files were made and changed, up to a commit or up to the work tree.
struct FileHistory: Sendable {
  /// The commits that touched one path.
  struct Span {
    let firstDate: Timestamp
    var lastDate: Timestamp
    /// The place of the first commit in history, the oldest being 0.
    let firstPlace: Int
  }

  let repository: Repository
  /// Nil means the work tree, on top of HEAD.
  let commit: ObjectID?

  /// The span of each of these paths that is committed.
  func spans(of paths: [String]) throws -> [String: Span] {
    let committed = commit == nil ? Array(try repository.tracked(among: paths)) : paths
    guard !committed.isEmpty else { return [:] }
    var spans: [String: Span] = [:]
    for (place, entry) in try commits(touching: committed).reversed().enumerated() {
      let date = Timestamp(seconds: entry.authorDate)
      for path in entry.paths {
        spans[path, default: Span(firstDate: date, lastDate: date, firstPlace: place)].lastDate = date
      }
    }
    return spans
  }

  func uncommittedPaths() throws -> Set<String> {
    guard commit == nil else { return [] }
    return Set(try repository.uncommittedPaths(under: Layout.Kind.task.folder))
  }

  /// Newest first.
  private func commits(touching paths: [String]) throws -> [LogEntry] {
    let scope = Repository.scope(of: paths, in: Layout.Kind.task.folder)
    do {
      return try repository.log(["--topo-order", commit?.description ?? "HEAD"], touching: scope, listingPaths: true)
    } catch is GitError where repository.isPartial {
      // The trees of old commits are on the remote, and reading never fetches.
      return []
    }
  }
}
