import Git
import TransitStore

/// Tells when a version of a file was written, even if whoever wrote it did not date it.
struct VersionClock {
  let tracker: Tracker
  let path: String
  /// The commits that the versions are likely to be in, ours first.
  private let tips: [String]

  private var repository: Repository { tracker.repository }

  init(tracker: Tracker, path: String, mergeContext: MergeContext) {
    self.tracker = tracker
    self.path = path
    tips = ([mergeContext.ours].compactMap(\.self) + mergeContext.incoming).map(\.description)
  }

  /// The version's `modificationDate`, unless the commit that introduced it did not advance that date. Then it is the
  /// later of that date and the commit's author date. Nil if no commit has the version.
  func time(ofCommitted bytes: [UInt8]) throws -> Timestamp? {
    var document = Document(bytes)
    guard case (var commit, let path)? = try introduction(of: bytes) else {
      return nil
    }
    while true {
      let parents = zip(commit.parents, try repository.objects(named: commit.parents.map { "\($0):\(path)" }))
        .compactMap { id, object in object.map { (id: id, document: Document($0.bytes)) } }
      // Storing an id or a number is not a write, so such a version has the time of the one before it.
      guard let same = parents.first(where: { $0.document.isSame(as: document) }),
        let earlier = try repository.log(["-1", same.id.description], touching: [path]).first
      else {
        // Not only "equal": a rebased hand edit has an older date than its new parent.
        let date = document.modificationDate ?? .distantPast
        let isAdvanced = date > parents.compactMap(\.document.modificationDate).max() ?? .distantPast
        return isAdvanced ? date : max(date, Timestamp(seconds: commit.authorDate))
      }
      (commit, document) = (earlier, same.document)
    }
  }

  /// The commit that introduced a version, and the file's path there.
  private func introduction(of bytes: [UInt8]) throws -> (LogEntry, String)? {
    let atTips = try repository.objects(named: tips.map { "\($0):\(path)" })
    if let index = atTips.firstIndex(where: { $0?.bytes.isSameText(as: bytes) == true }) {
      return try repository.log(["-1", tips[index]], touching: [path]).first.map { ($0, path) }
    }
    // A cherry-pick, a revert or a renamed file. Searching is slow, so the commits outside our history go first.
    let blob = try repository.run(["hash-object", "--no-filters", "--stdin"], input: bytes).line
    let ours = Array(tips.prefix(1))
    let elsewhere =
      ["--exclude=refs/stash", "--exclude=refs/transit/*", "--all"] + tips.dropFirst() + ours.map { "^" + $0 }
    for range in [elsewhere, ours] {
      let commits = try repository.log(
        ["-8", "--find-object=\(blob)"] + range, touching: [Layout.root], listingPaths: true)
      // The search also finds the commits that removed the version.
      let places = commits.flatMap { commit in commit.paths.map { (commit, $0) } }
      let found = zip(places, try repository.objects(named: places.map { "\($0.id):\($1)" })).first {
        $1?.bytes == bytes
      }
      if let found { return found.0 }
    }
    return nil
  }

  /// A stashed version has its own date if Transit wrote it. A hand edit counts as made now.
  func time(ofUncommitted document: Document, base: Document) throws -> Timestamp {
    guard let date = document.modificationDate, date > base.modificationDate ?? .distantPast else { return tracker.now }
    let subject = TaskFile(document, path: path, zone: .utc).id
    let written = tracker.writes(to: [subject], in: try Journal(in: tracker.store))[subject, default: []].lazy.map {
      Document(Array($0))
    }
    let isEdited = written.first { $0.modificationDate == date }.map { !$0.isSame(as: document) } ?? false
    return isEdited ? tracker.now.after(date) : date
  }
}
