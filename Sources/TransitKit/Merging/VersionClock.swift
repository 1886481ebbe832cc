import Git
import TransitStore

/// Tells when a version of a file was written, even if whoever wrote it did not date it.
struct VersionClock {
  private let repository: Repository
  private let path: String
  /// The commits that the versions are likely to be in, ours first.
  private let tips: [String]

  /// A commit that brought a version, and the file's path in it.
  private struct Introduction {
    let commit: LogEntry
    let path: String
  }

  init(for path: String, in mergeContext: MergeContext, repository: Repository) {
    self.repository = repository
    self.path = path
    var tips = mergeContext.incoming
    if let ours = mergeContext.ours { tips.insert(ours, at: 0) }
    self.tips = tips.map(\.description)
  }

  /// A clock for the version that one commit has.
  init(for path: String, at commit: ObjectID, repository: Repository) {
    self.repository = repository
    self.path = path
    tips = [commit.description]
  }

  /// The version's `modificationDate`, unless the commit that introduced it did not advance that date.
  ///
  /// In that case it is the later of that date and the commit's author date. Nil if no commit has the version.
  func time(ofCommitted bytes: [UInt8]) throws -> Timestamp? {
    guard let introduction = try introductionAtTips(of: bytes) ?? introductionElsewhere(of: bytes) else { return nil }
    var commit = introduction.commit
    var document = Document(bytes)
    var parents = try parentVersions(of: commit, at: introduction.path)
    // Storing an id or a number is not a write, so such a version has the time of the one before it.
    while let same = parents.first(where: { $0.document.isSame(as: document) }),
      let earlier = try repository.log(["-1", same.commit.description], touching: [introduction.path]).first
    {
      commit = earlier
      document = same.document
      parents = try parentVersions(of: commit, at: introduction.path)
    }
    let parentsDate = parents.compactMap(\.document.modificationDate).max()
    return document.timeOfWriting(after: parentsDate, orElse: Timestamp(seconds: commit.authorDate))
  }

  /// A stashed version has its own date if Transit wrote it. A hand edit counts as made now.
  func time(ofUncommitted document: Document, base: Document, journal: WorkTreeJournal, now: Timestamp) throws
    -> Timestamp
  {
    guard let date = document.modificationDate, date > (base.modificationDate ?? .distantPast) else { return now }
    let subject = TaskFile(document, path: path, zone: .utc).id
    let written = try journal.versions(of: [subject])[subject, default: []].lazy.map { Document(Array($0)) }
    guard let asWritten = written.first(where: { $0.modificationDate == date }) else { return date }
    return asWritten.isSame(as: document) ? date : now.after(date)
  }

  private func parentVersions(of commit: LogEntry, at path: String) throws -> [(commit: ObjectID, document: Document)] {
    let objects = try repository.objects(named: commit.parents.map { "\($0):\(path)" })
    return zip(commit.parents, objects).compactMap { parent, object in object.map { (parent, Document($0.bytes)) } }
  }

  private func introductionAtTips(of bytes: [UInt8]) throws -> Introduction? {
    let versions = try repository.objects(named: tips.map { "\($0):\(path)" })
    guard let index = versions.firstIndex(where: { $0?.bytes.isSameText(as: bytes) == true }) else { return nil }
    return try repository.log(["-1", tips[index]], touching: [path]).first.map { Introduction(commit: $0, path: path) }
  }

  /// For a cherry-pick, a revert or a renamed file.
  private func introductionElsewhere(of bytes: [UInt8]) throws -> Introduction? {
    let blob = try repository.run(["hash-object", "--no-filters", "--stdin"], input: bytes).line
    let ourHistory = Array(tips.prefix(1))
    let otherHistory =
      ["--exclude=refs/stash", "--exclude=refs/transit/*", "--all"] + tips.dropFirst() + ourHistory.map { "^" + $0 }
    // Searching is slow, so the few commits outside our history go first.
    for range in [otherHistory, ourHistory] {
      let selection = ["-8", "--find-object=\(blob)"] + range
      let commits = try repository.log(selection, touching: [Layout.root], listingPaths: true)
      let candidates = commits.flatMap { commit in commit.paths.map { Introduction(commit: commit, path: $0) } }
      // The search also finds the commits that removed the version.
      let objects = try repository.objects(named: candidates.map { "\($0.commit.id):\($0.path)" })
      if let index = objects.firstIndex(where: { $0?.bytes == bytes }) { return candidates[index] }
    }
    return nil
  }
}
