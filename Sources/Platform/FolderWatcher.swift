/// Notices changes in some folders: at no cost where the system reports them, and by looking twice a second elsewhere.
package final class FolderWatcher {
  package struct Folder: Sendable {
    let path: FilePath
    /// Nil watches every entry, in sub-folders too.
    let names: Set<String>?

    package init(_ path: FilePath, names: Set<String>? = nil) {
      self.path = path
      self.names = names
    }
  }

  private let folders: [Folder]
  private var notifier = Libc.startNotifier().map(Descriptor.init(owning:))
  private var namesByWatch: [Int32: Set<String>] = [:]
  private var fingerprint = 0
  private var nextLook = Deadline(after: .zero)
  private let files = FileSystem()

  package init(_ folders: [Folder]) {
    self.folders = folders
    refresh()
    if notifier == nil { fingerprint = look() }
  }

  var descriptor: Int32 { notifier?.number ?? -1 }
  var longestWait: Duration { notifier == nil ? nextLook.remaining : .seconds(3600) }

  /// Whether anything has changed since the last call.
  func takeChange() -> Bool {
    guard let notifier else {
      guard nextLook.hasPassed else { return false }
      let old = fingerprint
      (fingerprint, nextLook) = (look(), Deadline(after: .milliseconds(500)))
      return fingerprint != old
    }
    let notices = Libc.notices(in: Descriptor.readAvailable(from: notifier.number))
      .filter { namesByWatch[$0.watch]?.contains($0.name) != false }
    if notices.contains(where: \.concernsFolder) { refresh() }
    return !notices.isEmpty
  }

  /// Watches every folder that exists now.
  private func refresh() {
    for folder in folders {
      let below = folder.names == nil ? tree(folder.path).filter { $0.kind == .folder }.map(\.path) : []
      for path in [folder.path] + below {
        guard let number = notifier?.number else { return }
        let watch = Libc.watch(path, with: number)
        // Past the system's limit on watches, looking is all that is left.
        if watch < 0, errno == ENOSPC { notifier = nil }
        if let names = folder.names { namesByWatch[watch, default: []].formUnion(names) }
      }
    }
  }

  private func look() -> Int {
    var hasher = Hasher()
    for folder in folders {
      for path in folder.names?.sorted().map(folder.path.appending) ?? tree(folder.path).map(\.path).sorted() {
        let status = try? files.status(of: path)
        hasher.combine(path)
        hasher.combine([status?.modified, status.map { Int64($0.size) }])
      }
    }
    return hasher.finalize()
  }

  /// A folder that cannot be listed has nothing to watch; reading the tasks reports why.
  private func tree(_ folder: FilePath) -> [(path: FilePath, kind: FileStatus.Kind)] {
    ((try? files.entries(of: folder)) ?? []).flatMap { entry in
      [(folder.appending(entry.name), entry.kind)] + (entry.kind == .folder ? tree(folder.appending(entry.name)) : [])
    }
  }
}
