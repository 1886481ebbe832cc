import Git
import Platform
import TransitStore

/// The merge that a file's versions are part of: which commits meet in it, and where its losers go.
struct MergeContext {
  /// Nil if the branch has no commit yet.
  let ours: ObjectID?
  let incoming: [ObjectID]
  /// Whether the last incoming commit is being replayed by a rebase.
  let isRebase: Bool
  /// Keeps the versions that lose.
  let losers: Store
  /// Whether the merge is being prepared off to the side. It may never be applied, so nobody is told of it yet.
  let isDraft: Bool

  /// A merge that is being prepared off to the side. Its losers wait in `folder`.
  init(drafting request: MergeRequest, in folder: FilePath, for store: Store) {
    ours = request.ours
    incoming = [request.theirs]
    isRebase = request.kind == .pick
    losers = Self.draftStore(in: folder, for: store)
    isDraft = true
  }

  /// The draft that this process is a merge driver for, else the merge that git has under way in the work tree.
  init(of repository: Repository, store: Store) throws {
    let words = repository.environment[Self.variable]?.split(separator: " ", maxSplits: 3) ?? []
    if words.count == 4, let kind = MergeRequest.Kind(rawValue: String(words[0])), let ours = ObjectID(words[1]),
      let theirs = ObjectID(words[2])
    {
      self.init(drafting: MergeRequest(kind, ours: ours, theirs: theirs), in: FilePath(String(words[3])), for: store)
    } else {
      try self.init(inWorkTreeOf: repository, store: store)
    }
  }

  private init(inWorkTreeOf repository: Repository, store: Store) throws {
    ours = try repository.head()
    incoming = try repository.incomingCommits()
    isRebase = try repository.operationInProgress() == .rebase
    losers = store
    isDraft = false
  }

  /// The variables that tell a merge driver of a draft. An older driver goes by the one that git itself would set.
  static func variables(drafting request: MergeRequest, in folder: FilePath) -> [String: String] {
    [
      variable: "\(request.kind.rawValue) \(request.ours) \(request.theirs) \(folder)",
      "GITHEAD_\(request.theirs)": request.theirs.description,
    ]
  }

  /// The store that has a draft's losers.
  static func draftStore(in folder: FilePath, for store: Store) -> Store {
    Store(root: store.root, gitDirectory: folder, commonDirectory: folder, files: store.files)
  }

  private static let variable = "TRANSIT_DRAFT_MERGE"
}
