import TransitStore

/// What other branches and work trees have done to the tracker, before it is compared with this checkout.
struct Elsewhere: Sendable {
  struct File: Sendable {
    var changed: ChangedFile
    let source: BranchSources.Source
    let isCommitted: Bool

    var place: OtherVersion.Place { source.place }

    /// Of two versions, the later comes first. Of two that were written at once, it is the one that is closer to hand.
    static func order(_ left: File, _ right: File) -> Bool {
      if left.changed.time != right.changed.time { return left.changed.time > right.changed.time }
      if left.closeness != right.closeness { return left.closeness > right.closeness }
      return left.place.revision < right.place.revision
    }

    private var closeness: Int {
      if source.isDefault { return source.workTree == nil ? 3 : 4 }
      if source.workTree != nil { return 2 }
      return source.isRemote ? 0 : 1
    }
  }

  /// Every branch and work tree that was looked at.
  var places: [OtherVersion.Place] = []
  var files: [File] = []
  var mentions: [TaskDetail.OnBranch<BranchRecord.Mention>] = []
  /// The branches whose task files this partial clone has not fetched.
  var unreadBranches: Set<String> = []

  /// Of these versions of one task, those that count as elsewhere, latest first.
  ///
  /// - Parameter here: The version in this checkout, if it has one.
  static func counting(_ versions: [File], beside here: RivalVersion?, merging style: TrackerConfig.MergeStyle)
    -> [File]
  {
    // A work tree's own file stands for its branch, and a branch is one source with its remote twins.
    let uncommitted = Set(versions.filter { !$0.isCommitted }.map(\.place.workTree))
    let current = versions.filter { !$0.isCommitted || !uncommitted.contains($0.place.workTree) }
    var families: Set<String> = []
    let latest = current.sorted(by: File.order).filter { families.insert($0.source.family).inserted }

    // What the default branch has already, as after a squash, is no longer another branch's.
    let merged = latest.first { $0.source.isDefault }.map { RivalVersion($0.changed) }
    var unmerged = latest.filter { version in
      guard let merged, !version.source.isDefault else { return true }
      return version.changed.isLater(than: merged)
        || (style == .fields && version.changed.mergedByFields(with: merged).isMerged)
    }
    guard let here else { return unmerged }
    if style == .fields {
      for index in unmerged.indices { unmerged[index].changed = unmerged[index].changed.mergedByFields(with: here) }
    }
    return unmerged.filter { $0.changed.isMerged || $0.changed.isLater(than: here) }
  }
}
