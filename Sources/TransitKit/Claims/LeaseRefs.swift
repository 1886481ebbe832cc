import Git
import Platform
import TransitStore

/// A claim's ref in this clone.
struct StoredLease: Equatable, Sendable {
  /// Why a lease was written that the remote has yet to accept. That decides what happens if the remote has moved on.
  enum Unsent: String, Sendable {
    /// A new claim, which takes the place of any that no longer stands.
    case claim
    /// The holder's change to a claim that the remote had accepted.
    case change
    /// Someone else's ending of a claim.
    case ending
  }

  let commit: ObjectID
  /// What the remote had when this was written.
  let parent: ObjectID?
  /// Nil if the commit is no lease. Such a ref claims nothing, and can be replaced.
  let lease: Lease?
  var unsent: Unsent?

  /// What the remote is thought to have.
  var onRemote: ObjectID? { unsent == nil ? commit : parent }
}

/// The refs that hold this clone's claims. All its work trees share them.
struct LeaseRefs: Sendable {
  static let folder = "refs/transit/leases"
  static let unsentFileName = "unsent-leases"

  let repository: Repository
  let store: Store

  /// Whoever changes the refs holds this lock.
  var lockPath: FilePath { store.sharedFolder / "lease-lock" }
  private var unsentPath: FilePath { store.sharedFolder.appending(Self.unsentFileName) }
  private var cachePath: FilePath { store.sharedFolder / "lease-cache" }
  private var usePath: FilePath { store.sharedFolder / "uses-claims" }
  private static let cacheLayoutVersion = 1

  static func ref(of task: UniqueID) -> String { "\(folder)/\(task)" }

  static func task(of ref: String) -> UniqueID? {
    guard let task = UniqueID(String(ref.dropFirst(folder.count + 1))), self.ref(of: task) == ref else { return nil }
    return task
  }

  /// Whether this clone has ever made or seen a claim. Until it has, claims cost it no time and no network call.
  func areInUse() throws -> Bool { try store.files.exists(usePath) }

  func noteUse() throws {
    if try !areInUse() { try store.files.replace(usePath, with: []) }
  }

  func read() throws -> [UniqueID: StoredLease] {
    guard try areInUse() else { return [:] }
    // A writer lists a lease as unsent before it moves the ref, so reading in this order takes none for confirmed.
    let refs = try repository.refs(under: [Self.folder])
    let unsent = try readUnsent()
    var leases = try self.leases(at: refs)
    for (task, stored) in leases { leases[task]?.unsent = unsent[stored.commit] }
    return leases
  }

  /// What these refs record, by task.
  func leases(at refs: [String: ObjectID]) throws -> [UniqueID: StoredLease] {
    let commits = try commits(Set(refs.values))
    var leases: [UniqueID: StoredLease] = [:]
    for (ref, id) in refs {
      guard let task = Self.task(of: ref) else { continue }
      let commit = commits[id].flatMap { try? CommitObject(id, bytes: $0) }
      leases[task] = StoredLease(
        commit: id, parent: commit?.parents.first, lease: commit.flatMap { Lease(message: $0.message) })
    }
    return leases
  }

  /// Moves the refs from one state to another. The caller holds the lock.
  func write(_ new: [UniqueID: StoredLease], replacing old: [UniqueID: StoredLease]) throws {
    guard new != old else { return }
    try noteUse()
    let updates = Set(old.keys).union(new.keys).filter { old[$0]?.commit != new[$0]?.commit }.map { task in
      RefUpdate(Self.ref(of: task), from: old[task]?.commit, to: new[task]?.commit)
    }
    if !updates.isEmpty {
      try writeUnsent(Array(old.values) + Array(new.values))
      try repository.updateRefs(updates)
    }
    try writeUnsent(Array(new.values))
  }

  // MARK: What the remote has yet to accept

  /// Each line is a commit and, after a space, why it was written.
  private func readUnsent() throws -> [ObjectID: StoredLease.Unsent] {
    var unsent: [ObjectID: StoredLease.Unsent] = [:]
    for line in try store.files.readText(unsentPath)?.split(separator: "\n") ?? [] {
      let words = line.split(separator: " ")
      if words.count == 2, let id = ObjectID(words[0]) { unsent[id] = StoredLease.Unsent(rawValue: String(words[1])) }
    }
    return unsent
  }

  private func writeUnsent(_ leases: [StoredLease]) throws {
    let lines = Set(leases.compactMap { stored in stored.unsent.map { "\(stored.commit) \($0.rawValue)\n" } })
    try store.files.replace(unsentPath, with: Array(lines.sorted().joined().utf8))
  }

  // MARK: The commits

  /// They are cached, so that reading the claims starts no process.
  private func commits(_ ids: Set<ObjectID>) throws -> [ObjectID: [UInt8]] {
    guard !ids.isEmpty else { return [:] }
    // A cache that is damaged is simply made again.
    var commits = (try? readCache()) ?? [:]
    let unknown = ids.filter { commits[$0] == nil }
    guard !unknown.isEmpty else { return commits }
    commits = commits.filter { ids.contains($0.key) }
    commits.merge(try repository.offline.blobs(Array(unknown))) { _, new in new }
    var writer = RecordWriter()
    for (id, bytes) in commits {
      writer.add(id.description)
      writer.add(bytes)
    }
    writer.framed(layout: Self.cacheLayoutVersion).withUnsafeBytes { store.files.saveCache($0, at: cachePath) }
    return commits
  }

  private func readCache() throws -> [ObjectID: [UInt8]] {
    var file = RecordReader(try store.files.read(cachePath)?[...] ?? [])
    var reader = try file.frame(layout: Self.cacheLayoutVersion)
    var commits: [ObjectID: [UInt8]] = [:]
    while !reader.rest.isEmpty {
      let id = ObjectID(try reader.text())
      let bytes = try reader.data()
      if let id, let bytes { commits[id] = Array(bytes) }
    }
    return commits
  }
}
