import Git
import Platform
import TransitStore
import UnicodeText

/// A tracker's files as one commit has them.
struct GitTree: TaskSource {
  let commit: ObjectID
  private let repository: Repository
  private let listing: [(path: String, entry: TreeEntry)]
  /// Stands in for the time at which each file was modified.
  private let date: Timestamp
  private let settings: TrackerConfig

  /// Throws if the commit's tracker is of a newer format.
  init(at id: ObjectID, in repository: Repository) throws {
    self.repository = repository.offline
    commit = id
    date = Timestamp(seconds: try self.repository.commit(named: id.description).authorDate)
    listing = try self.repository.entries(under: Layout.root, at: id)
    settings = try TrackerConfig(self.repository.files([Layout.config], at: id.description)[0] ?? [])
  }

  func config() -> TrackerConfig { settings }

  func scanTasks() throws -> TaskScan {
    let found = try contents(of: .task, in: Layout.Kind.task.folder)
    return TaskScan(of: found.files, modified: date, skipped: found.skipped)
  }

  func files(of kind: Layout.Kind, in folder: String) throws -> (files: [RawFile], skipped: [Problem]) {
    let found = try contents(of: kind, in: folder)
    let byPath = found.files.sorted { FilePath($0.path) < FilePath($1.path) }
    return (byPath.parallelMap { RawFile(path: $0.path, bytes: $0.bytes, modified: date) }, found.skipped)
  }

  func comments(_ selection: CommentSelection, zone: Zone) throws -> (files: [CommentFile], skipped: [Problem]) {
    try comments(in: Layout.Kind.comment.folder, zone: zone)
  }

  private func contents(of kind: Layout.Kind, in folder: String) throws -> (
    files: [(path: String, bytes: [UInt8])], skipped: [Problem]
  ) {
    let inFolder = listing.filter { $0.path.hasPrefix(folder + "/") }
    let links = inFolder.filter { $0.entry.isSymbolicLink }
    let wanted = inFolder.filter {
      $0.entry.isRegularFile && Layout.kind(of: $0.path) == kind
    }
    let blobs = try repository.blobs(wanted.map(\.entry.id))
    let files = try wanted.map { file in
      guard let bytes = blobs[file.entry.id] else {
        throw TransitError(
          .gitFailed, "This clone lacks \(file.path) of \(commit.short), and reading never fetches.",
          fix: "Fetch that commit's files, for example by checking it out.")
      }
      return (path: file.path, bytes: bytes)
    }
    return (files, links.map { .symbolicLink(at: $0.path) })
  }
}
