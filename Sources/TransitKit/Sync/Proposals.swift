import Git
import Platform
import TransitStore

/// The commits that could not be pushed to their branch's upstream, and may reach it through a pull request instead.
struct Proposals {
  let repository: Repository
  let store: Store

  private static let mostKept = 20

  private var path: FilePath { store.localFolder / "proposed" }

  func add(_ commit: ObjectID) throws {
    let kept = try (all().filter { $0 != commit } + [commit]).suffix(Self.mostKept)
    try store.files.replace(path, with: Array(kept.map { "\($0)\n" }.joined().utf8))
  }

  /// Forgets those that a branch has.
  func forget(in head: ObjectID) throws {
    let settled = try self.in(head)
    guard !settled.isEmpty else { return }
    try store.files.replace(path, with: Array(all().filter { !settled.contains($0) }.map { "\($0)\n" }.joined().utf8))
  }

  /// Those that a branch has, the latest first.
  func `in`(_ head: ObjectID) throws -> [ObjectID] {
    try all().reversed().filter { try repository.isAncestor($0, of: head) }
  }

  /// The latest one in a branch whose changes the upstream has got under another hash, as from a squash.
  func squashed(in head: ObjectID, into tip: ObjectID) throws -> ObjectID? {
    for proposal in try self.in(head) where try !repository.isAncestor(proposal, of: tip) {
      guard try repository.commitsToOtherFiles(from: head, excluding: [tip]) == 0 else { return nil }
      if try hasChanges(of: proposal, tip) { return proposal }
    }
    return nil
  }

  /// Whether each file that the proposal changes has at some time been just so in the upstream.
  func hasChanges(of proposal: ObjectID, _ tip: ObjectID) throws -> Bool {
    guard let base = try repository.mergeBase(of: proposal, and: tip) else { return false }
    let proposed = try repository.changes(from: base, to: proposal)
    let history = try repository.changes(["\(base)..\(tip)"], to: [Layout.root]).flatMap(\.files)
    let versions = Dictionary(grouping: history, by: \.path)
    return !proposed.isEmpty
      && proposed.allSatisfy { change in versions[change.path, default: []].contains { $0.new == change.new } }
  }

  /// Oldest first.
  private func all() throws -> [ObjectID] {
    try store.files.readText(path)?.split(separator: "\n").compactMap { ObjectID($0) } ?? []
  }
}
