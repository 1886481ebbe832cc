import Git
import TransitStore

/// Copies the history of `.transit/` out of the code's commits, into commits that hold nothing else.
///
/// The same history always gives the same copies. So two clones that move one tracker, or one that moves it twice, have
/// a common past to merge from. No commit of the code is a parent, so pushing the copies publishes no code.
struct HistoryCopier {
  private let repository: Repository
  private let objects: any ObjectStore

  init(in repository: Repository, objects: any ObjectStore) {
    self.repository = repository
    self.objects = objects
  }

  /// The parents for a commit that continues the tracker's history at `head`. Empty if it has none.
  ///
  /// - Parameter config: The settings of that commit.
  func parents(continuing head: ObjectID?, with config: TrackerConfig) throws -> [ObjectID] {
    guard let head else { return try formerTip(of: config, after: []) }
    let history = try repository.history(of: Layout.root, upTo: head)
    let ids = history.map(\.id)
    let folders = try repository.trees(at: Layout.root, in: ids)
    let commits = try repository.objects(named: ids.map(\.description))
    let configs = try repository.objects(named: ids.map { "\($0):\(Layout.config)" })

    // For each commit, the copies that stand for it. One that holds no tracker passes on those of its parents.
    var copies: [ObjectID: [Copy]] = [:]
    for (index, commit) in history.enumerated() {
      var seen: Set<ObjectID> = []
      let earlier = commit.parents.flatMap { copies[$0] ?? [] }.filter { seen.insert($0.id).inserted }
      let settings = (try? TrackerConfig(configs[index]?.bytes ?? [])) ?? TrackerConfig()
      guard let folder = folders[commit.id], settings.branch == nil, let bytes = commits[index]?.bytes else {
        copies[commit.id] = earlier
        continue
      }
      let copy = try CommitObject(commit.id, bytes: bytes).writeCopy(
        tree: objects.tree(holding: folder, named: Layout.root),
        parents: earlier.map(\.id) + formerTip(of: settings, after: earlier),
        trailer: LogEntry.copyTrailer + commit.id.description, in: objects)
      copies[commit.id] = [Copy(id: copy, movedFrom: settings.movedFrom)]
    }
    let latest = ids.last.flatMap { copies[$0] } ?? []
    return try latest.map(\.id) + formerTip(of: config, after: latest)
  }

  private struct Copy {
    let id: ObjectID
    let movedFrom: String?
  }

  /// The commit that brings a tracker back from a branch continues that branch's history too.
  private func formerTip(of config: TrackerConfig, after parents: [Copy]) throws -> [ObjectID] {
    guard let hash = config.movedFrom, let tip = ObjectID(hash) else { return [] }
    if parents.contains(where: { $0.movedFrom == hash }) { return [] }
    return Array(try repository.commits(presentAmong: [tip]))
  }
}

extension LogEntry {
  fileprivate static let copyTrailer = "Transit-Copy-Of: "

  /// Whether it is the copy of one of the code's commits, which is the one that counts.
  var isCopy: Bool { hashOfOriginal != nil }

  /// For a copy, the hash of the code's commit that it stands for.
  var hashOfOriginal: String? {
    guard let line = message.split(separator: "\n").last, line.hasPrefix(Self.copyTrailer) else { return nil }
    return String(line.dropFirst(Self.copyTrailer.count))
  }
}
