/// Notices changes in some folders: at no cost where the system reports them, and by polling twice a second elsewhere.
package final class FolderWatcher {
  package struct Folder: Equatable, Sendable {
    let path: FilePath
    /// Nil watches every entry.
    let names: Set<String>?
    /// Whether the sub-folders are watched too.
    let isDeep: Bool

    package init(_ path: FilePath, isDeep: Bool = true) {
      self.path = path
      self.isDeep = isDeep
      names = nil
    }

    package init(_ path: FilePath, names: Set<String>) {
      self.path = path
      self.names = names
      isDeep = false
    }
  }

  /// One change that the system has reported.
  struct Notice {
    /// What `Libc.watch` returned for the folder that the change is in.
    let watch: Int32
    let name: String
    /// Whether a folder may have come or gone.
    let concernsFolder: Bool
  }

  package let folders: [Folder]
  private let files = FileSystem()

  /// Where the system reports changes. Nil if it does not, so that the folders are polled.
  private var notifier: Descriptor?
  /// The names that matter in each watched folder. A folder in which all names matter has no entry.
  private var namesByWatch: [Int32: Set<String>] = [:]

  private static let pollingInterval = Duration.milliseconds(500)
  private var lastFingerprint = 0
  private var nextPoll = Deadline(after: .zero)

  /// - Parameter polls: Does without the system's reports, as on a system that has none.
  package init(_ folders: [Folder], polls: Bool = false) {
    notifier = polls ? nil : Libc.startNotifier().map(Descriptor.init(owning:))
    self.folders = folders
    watchExistingFolders()
    if notifier == nil { lastFingerprint = fingerprint() }
  }

  /// A descriptor that becomes readable on a change, if the system reports changes.
  var descriptor: Int32? { notifier?.number }

  /// How long a caller may wait before it calls `takeChange` again.
  var longestWait: Duration { notifier == nil ? nextPoll.remaining : .seconds(3600) }

  /// Whether anything has changed since the last call.
  func takeChange() -> Bool {
    guard let notifier else { return pollForChange() }
    let reported = Libc.notices(in: Descriptor.readAvailable(from: notifier.number))
    let notices = reported.filter(matters)
    if notices.contains(where: \.concernsFolder) { watchExistingFolders() }
    return !notices.isEmpty
  }

  /// Waits for a change, and tells whether one came.
  ///
  /// - Parameter settling: How long to wait after it, so that changes which come together count as one.
  package func waitForChange(atMost timeout: Duration, settling: Duration) -> Bool {
    var request = pollfd(descriptor, awaiting: POLLIN)
    let milliseconds = min(timeout, longestWait) / .milliseconds(1)
    poll(&request, 1, Int32(milliseconds.rounded(.up)))
    guard takeChange() else { return false }
    SystemClock.sleep(for: settling)
    _ = takeChange()
    return true
  }

  private func matters(_ notice: Notice) -> Bool {
    guard let names = namesByWatch[notice.watch] else { return true }
    return names.contains(notice.name)
  }

  private func watchExistingFolders() {
    for folder in folders {
      var paths = [folder.path]
      if folder.isDeep {
        paths += descendants(of: folder.path).filter { $0.kind == .folder }.map(\.path)
      }
      for path in paths {
        guard let descriptor else { return }
        let watch = Libc.watch(path, with: descriptor)
        // Past the system's limit on watches, polling is all that is left.
        if watch < 0, errno == ENOSPC { notifier = nil }
        if let names = folder.names { namesByWatch[watch, default: []].formUnion(names) }
      }
    }
  }

  private func pollForChange() -> Bool {
    guard nextPoll.hasPassed else { return false }
    let previous = lastFingerprint
    lastFingerprint = fingerprint()
    nextPoll = Deadline(after: Self.pollingInterval)
    return lastFingerprint != previous
  }

  /// A sum over everything that is watched, which changes when any of it does.
  private func fingerprint() -> Int {
    folders.reduce(0) { sum, folder in
      guard folder.names != nil || !folder.isDeep else { return sum &+ fingerprint(below: folder.path) }
      let paths = folder.names?.map(folder.path.appending) ?? [folder.path]
      return paths.reduce(sum) { $0 &+ ((try? files.status(of: $1))?.fingerprint.hashValue ?? 0) }
    }
  }

  /// This runs twice a second over thousands of files, so it makes no path and no string for any of them.
  private func fingerprint(below path: FilePath) -> Int {
    guard let folder = try? OpenFolder(path) else { return 0 }
    var sum = 0
    let others = try? files.entries(of: path) { name in
      guard let start = name.baseAddress?.assumingMemoryBound(to: CChar.self) else { return true }
      sum &+= folder.fingerprint(of: start).hashValue ^ Int(name.checksum)
      return true
    }
    for entry in others ?? [] {
      sum &+= entry.name.hashValue
      if entry.kind == .folder { sum &+= fingerprint(below: path.appending(entry.name)) }
    }
    return sum
  }

  /// Everything below a folder. One that cannot be listed has nothing to watch, and whoever reads it reports why.
  private func descendants(of folder: FilePath) -> [(path: FilePath, kind: FileStatus.Kind)] {
    guard let entries = try? files.entries(of: folder) else { return [] }
    var found: [(path: FilePath, kind: FileStatus.Kind)] = []
    for entry in entries {
      let path = folder.appending(entry.name)
      found.append((path, entry.kind))
      if entry.kind == .folder { found += descendants(of: path) }
    }
    return found
  }
}
