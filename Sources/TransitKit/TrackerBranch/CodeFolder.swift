import Git
import Platform
import TransitStore
import UnicodeText

/// `.transit/` in a work tree of the code, in a clone whose tracker is on a branch or on its way there.
///
/// It holds either a pointer to that branch with links to the files, or a tracker from before the move.
struct CodeFolder {
  let workTree: Repository
  let store: Store
  /// git shares nothing in a work tree.
  private let files: FileSystem

  init(in workTree: Repository, files: FileSystem) {
    self.workTree = workTree
    self.files = files
    store = Store(of: workTree, files: files)
  }

  /// The branch that the folder points at. Nil if it does not, or if its settings cannot be read, as during a conflict.
  var pointsAt: String? { (try? store.config())?.branch }

  /// The tracker's files that are really here. Neither the pointer nor its links are among them.
  func ownPaths() throws -> [String] {
    guard try store.exists() else { return [] }
    let all = try files.files(below: path(Layout.root)).map { Layout.root + "/" + $0 }
    let pointer = try links() + (pointsAt == nil ? [] : [Layout.config, Layout.readme])
    return all.filter { !pointer.contains($0) }
  }

  /// Whether another clone has brought the tracker back here. A tracker from before the move has no such note.
  func hasTrackerThatMovedBack(from tracker: Store) throws -> Bool {
    guard let movedFrom = (try? store.config())?.movedFrom else { return false }
    guard let lastKnown = try tracker.config().movedFrom else { return true }
    guard movedFrom != lastKnown, let new = ObjectID(movedFrom), let known = ObjectID(lastKnown) else { return false }
    // A tracker can have moved back more than once, and this work tree may be from an earlier time.
    return try !workTree.isAncestor(new, of: known)
  }

  // MARK: The pointer

  /// From this moment no release takes the folder for a tracker.
  func point(at branch: String) throws {
    try files.createFolder(path(Layout.root))
    try files.replace(path(Layout.config), with: try TrackerConfig.pointer(to: branch), durably: true)
    try describe(branch)
  }

  /// Writes the README that goes with the pointer.
  func describe(_ branch: String) throws {
    let text = String(decoding: PackageResources.pointer_readme_md, as: UTF8.self).replacing("BRANCH", with: branch)
    try files.replace(path(Layout.readme), with: Array(text.utf8))
  }

  // MARK: The links

  /// Makes git ignore the links, and not the folders of the same names in the checkout and on older branches.
  func ignoreLinks() throws {
    for kind in Layout.Kind.allCases {
      try workTree.exclude("/\(kind.folder)")
      try workTree.exclude("!/\(kind.folder)/")
    }
  }

  /// Makes the links that are missing or lead elsewhere. `git clean` removes them, and so does checking out an old commit.
  ///
  /// - Returns: The folders with files that stand where a link belongs.
  @discardableResult
  func link(to tracker: Store) throws -> [String] {
    var inTheWay: [String] = []
    for kind in Layout.Kind.allCases {
      let link = path(kind.folder)
      let target = tracker.root.appending(kind.folder)
      let present = try files.status(of: link)?.kind
      if present == .symbolicLink, link.resolved == target, try files.exists(target) { continue }
      if present != nil, present != .symbolicLink, try present != .folder || !files.entries(of: link).isEmpty {
        inTheWay.append(kind.folder)
        continue
      }
      try tracker.createFolders(for: [kind])
      try files.replace(link, withLinkTo: target.isInside(workTree.root) ? target.path(from: link.parent) : target)
    }
    return inTheWay
  }

  /// git leaves some of them behind when it checks out a commit that has no pointer.
  func removeLinks() throws {
    let links = try links()
    for link in links { try files.remove(path(link)) }
    if !links.isEmpty, try files.entries(of: path(Layout.root)).isEmpty { try files.remove(path(Layout.root)) }
  }

  /// The links that lead into a checkout, or did. Any other is the user's.
  private func links() throws -> [String] {
    try Layout.Kind.allCases.map(\.folder).filter { folder in
      guard try files.status(of: path(folder))?.kind == .symbolicLink else { return false }
      return try files.destination(ofLink: path(folder)).string.hasSuffix("/\(TrackerCheckout.name)/\(folder)")
    }
  }

  /// Keeps the links in order, and tells of files here that the tracker lacks. A failure only warns.
  func keepUp(with tracker: Store, warn: (String) -> Void) {
    do {
      if pointsAt != nil {
        guard let folder = try link(to: tracker).first else { return }
        warn("\(folder) has files that are not on the tracker's branch. `transit init` moves them there.")
      } else {
        try removeLinks()
        guard try hasTrackerThatMovedBack(from: tracker) else { return }
        warn("The tracker has moved back beside the code, and this clone has not followed. Run `transit init`.")
      }
    } catch {
      warn("The links in \(Layout.root)/ could not be made. \(TransitError(wrapping: error).cause)")
    }
  }

  private func path(_ fromRoot: String) -> FilePath { workTree.root.appending(fromRoot) }
}
