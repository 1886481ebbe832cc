import Git
import Platform

/// The branches and work trees of a clone at one moment, apart from the checkout that is looking.
struct BranchSources: Sendable {
  struct Source: Sendable {
    /// What a branch shares with its remote twins and its work tree.
    let family: String
    var place: OtherVersion.Place
    /// Nil for a work tree whose branch has no commit yet.
    let tip: ObjectID?
    var workTree: Repository?
    var isRemote = false
    /// Whether it counts however long ago its last commit was.
    var isAlwaysCounted = false

    var isDefault: Bool { place.isDefaultBranch }
  }

  private(set) var all: [Source] = []
  let head: ObjectID?
  let defaultBranch: DefaultBranch?
  /// The branch whose versions count as merged. Where the tracker has its own branch, the checkout has them all.
  private let branchOfMergedTasks: String?

  init(of repository: Repository, settings: Settings) throws {
    let refs = try repository.refs(under: DefaultBranch.branchFolders)
    let position = try repository.position(among: refs)
    head = position.commit
    defaultBranch = try DefaultBranch(in: repository, settings: settings, branches: refs)
    let trackerBranch = settings.repositories.trackerBranch
    branchOfMergedTasks = trackerBranch == nil ? defaultBranch?.name : nil

    var checkedOut = Set([position.ref].compactMap(\.self))
    // In the middle of a merge or a rebase the files are nobody's word, and must not be written. Its branch stands in.
    for workTree in try repository.otherWorkTrees() where try workTree.operationInProgress() == nil {
      if trackerBranch != nil, CodeFolder(in: workTree, files: FileSystem()).pointsAt != nil { continue }
      let theirs = try workTree.position(among: refs)
      if let ref = theirs.ref { checkedOut.insert(ref) }
      all.append(source(for: workTree, at: theirs))
    }
    let remotes = repository.configuration.remotes
    let currentBranch = position.branch
    for (ref, tip) in refs.sorted(by: { $0.key < $1.key }) where !checkedOut.contains(ref) {
      all.append(source(for: ref, at: tip, remotes: remotes, currentBranch: currentBranch))
    }
    all.removeAll { $0.family == trackerBranch }
  }

  /// Keeps only the branches of this name, and counts them whatever their age.
  mutating func keep(named name: String) {
    all = all.filter { [$0.family, $0.place.revision, $0.place.workTree].contains(name) }
    for index in all.indices { all[index].isAlwaysCounted = true }
  }

  private func source(for workTree: Repository, at position: HeadPosition) -> Source {
    let folder = workTree.root.string
    let place = OtherVersion.Place(
      branch: position.branch, revision: position.branch ?? position.commit?.short ?? "HEAD", workTree: folder,
      isDefaultBranch: position.branch != nil && position.branch == branchOfMergedTasks)
    return Source(
      family: position.branch ?? folder, place: place, tip: position.commit, workTree: workTree, isAlwaysCounted: true)
  }

  private func source(for ref: String, at tip: ObjectID, remotes: [String], currentBranch: String?) -> Source {
    let isRemote = ref.utf8.starts(with: "refs/remotes/".utf8)
    let revision = Self.dropping(isRemote ? "refs/remotes/" : "refs/heads/", from: ref)
    var name = revision
    if isRemote, let remote = remotes.last(where: { revision.utf8.starts(with: ($0 + "/").utf8) }) {
      name = Self.dropping(remote + "/", from: revision)
    }
    let isDefault = name == branchOfMergedTasks
    let place = OtherVersion.Place(
      branch: name == currentBranch ? revision : name, revision: revision, workTree: nil, isDefaultBranch: isDefault)
    // Without the default branch, a task that was finished and merged would be offered again.
    return Source(family: name, place: place, tip: tip, isRemote: isRemote, isAlwaysCounted: isDefault)
  }

  private static func dropping(_ prefix: String, from text: String) -> String {
    String(decoding: text.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
  }
}
