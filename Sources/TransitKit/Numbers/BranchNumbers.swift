import Git
import Platform
import TransitStore

/// Reads the numbers that tasks have on branches. A file that many branches share is read once.
struct BranchNumbers {
  let repository: Repository
  let store: Store

  private static let folder = Layout.Kind.task.folder

  /// The numbers on every local and remote-tracking branch, oldest task first.
  func onOwnBranches() throws -> [Allocation] {
    let trees = try repository.trees(at: Self.folder, in: repository.branchTips())
    return try numbers(in: Array(trees.values), butNotIn: [])
  }

  /// The numbers on all of a remote's branches, which are fetched as far as this clone lacks them.
  func onAllBranches(over connection: Connection) throws -> [Allocation] {
    try numbers(on: connection.listBranches(), over: connection, examined: [:])
  }

  /// The numbers that have appeared on these branches since the last call. Mostly none has moved, and this costs nothing.
  ///
  /// Only branches that a plain `git fetch` would bring are looked at.
  func newOn(_ branches: [RemoteBranch], over connection: Connection) throws -> [Allocation] {
    try numbers(on: branches.filter(connection.isFollowed), over: connection, examined: readExamined())
  }

  /// For each tip that has been read, its tree of tasks if it has one.
  private typealias Examined = [ObjectID: ObjectID?]

  private func numbers(on branches: [RemoteBranch], over connection: Connection, examined: Examined) throws
    -> [Allocation]
  {
    let moved = branches.filter { examined.index(forKey: $0.tip) == nil }
    guard !moved.isEmpty else { return [] }
    try connection.download(moved)
    let tips = try Array(repository.commits(presentAmong: moved.map(\.tip)))
    try connection.downloadFiles(under: Self.folder, of: tips)
    let trees = try repository.offline.trees(at: Self.folder, in: tips)

    let current = Set(branches.map(\.tip))
    var stillThere = examined.filter { current.contains($0.key) }
    // The branches' earlier trees have nearly all their files. Ruling out more trees would cost more than it saves.
    let earlier = examined.filter { !current.contains($0.key) }.compactMap(\.value) + stillThere.compactMap(\.value)
    let allocations = try numbers(in: Array(trees.values), butNotIn: Array(earlier.prefix(8)))
    for tip in tips { stillThere[tip] = .some(trees[tip]) }
    try write(stillThere)
    return allocations
  }

  private func numbers(in trees: [ObjectID], butNotIn known: [ObjectID]) throws -> [Allocation] {
    let files = try repository.distinctFiles(in: Array(Set(trees)), butNotIn: known)
      .map { (blob: $0.blob, path: Self.folder + "/" + $0.path) }
      .filter { Layout.kind(of: $0.path) == .task }
    let blobs = try repository.blobs(files.map(\.blob))
    let tasks = files.parallelMap { file in
      let task = TaskFile(bytes: blobs[file.blob] ?? [], path: file.path)
      let allocation = task.values.number.map { Allocation(number: $0, task: task.id) }
      return (allocation: allocation, created: task.values.creationDate ?? .distantPast, path: file.path)
    }
    return tasks.sorted { ($0.created, $0.path) < ($1.created, $1.path) }.compactMap(\.allocation)
  }

  // MARK: What has been read

  private var examinedPath: FilePath { store.sharedFolder / "examined-branches" }

  /// Each line is a tip and, after a space, its tree. A line that is anything else only means reading that tip again.
  private func readExamined() throws -> Examined {
    var examined: Examined = [:]
    for line in try store.files.readText(examinedPath)?.split(separator: "\n") ?? [] {
      let ids = line.split(separator: " ").compactMap { ObjectID($0) }
      if let tip = ids.first { examined[tip] = .some(ids.dropFirst().first) }
    }
    return examined
  }

  private func write(_ examined: Examined) throws {
    let lines = examined.map { tip, tree in "\(tip) \(tree?.description ?? "")\n" }
    try store.files.replace(examinedPath, with: Array(lines.joined().utf8))
  }
}
