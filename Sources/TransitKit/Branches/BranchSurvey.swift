import Git
import Platform
import TransitStore

/// Brings the records of a clone's branches up to date. It never fetches.
struct BranchSurvey: Sendable {
  struct Branch: Sendable {
    let source: BranchSources.Source
    /// Nil if it has nothing that the checkout and the default branch lack.
    let record: BranchRecord?
  }

  let repository: Repository
  let store: Store
  let settings: Settings
  let now: Timestamp
  /// Takes only the branch of this name, however old.
  var name: String?

  /// The work trees, and the branches with a recent commit.
  func branches() throws -> [Branch] {
    var sources = try BranchSources(of: repository, settings: settings)
    if let name { sources.keep(named: name) }
    let bases = [sources.head, sources.defaultBranch?.localTip, sources.defaultBranch?.remoteTip]
    let keys = sources.all.map { source -> BranchRecord.Key? in
      guard let tip = source.tip, tip != sources.head, source.isDefault || !bases.contains(tip) else { return nil }
      return BranchRecord.Key(tip: tip, isDefault: source.isDefault)
    }
    let allKeys = Set(keys.compactMap(\.self))
    guard !allKeys.isEmpty else { return sources.all.map { Branch(source: $0, record: nil) } }

    let cutoff = now.adding(seconds: -(try settings.branchDays()) * 86_400)
    let alwaysCounted = Set(zip(sources.all, keys).filter(\.0.isAlwaysCounted).compactMap(\.1))
    var cache = try BranchCache(measuredFrom: bases, in: store, of: repository)
    try update(&cache, for: keys.compactMap(\.self), from: bases) { key, date in
      date >= cutoff || alwaysCounted.contains(key)
    }
    cache.save(keeping: name == nil ? allKeys : Set(cache.records.keys))

    return zip(sources.all, keys).compactMap { source, key in
      let record = key.flatMap { cache.records[$0] }
      var source = source
      source.place.lastCommit = record?.date
      let isRecent = record.map { $0.date >= cutoff } ?? true
      return isRecent || source.isAlwaysCounted ? Branch(source: source, record: record) : nil
    }
  }

  private func update(
    _ cache: inout BranchCache, for keys: [BranchRecord.Key], from bases: BranchCache.Bases,
    counts: (BranchRecord.Key, Timestamp) -> Bool
  ) throws {
    let unknown = keys.filter { cache.records[$0] == nil }
    let dates = try repository.commitDates(of: unknown.map(\.tip))
    cache.add(
      unknown.compactMap { key in
        dates[key.tip].map { BranchRecord(key: key, date: Timestamp(seconds: $0), coverage: .dateOnly) }
      })

    var seen: Set<BranchRecord.Key> = []
    let unread = keys.compactMap { cache.records[$0] }.filter { record in
      record.coverage == .dateOnly && counts(record.key, record.date) && seen.insert(record.key).inserted
    }
    // What the default branch has gained is its own, and not that of every branch which has forked from it since.
    let reader = BranchReader(repository: repository)
    cache.add(try reader.records(of: unread.filter(\.key.isDefault), from: bases.prefix(1).compactMap(\.self)))
    cache.add(try reader.records(of: unread.filter { !$0.key.isDefault }, from: bases.compactMap(\.self)))
  }
}
