import Git
import Platform
import TransitStore

/// Reads what branches have done to the tracker since they forked, in the same few processes however many they are.
struct BranchReader: Sendable {
  let repository: Repository

  /// A branch's own commits.
  private struct Walk: Sendable {
    let key: BranchRecord.Key
    let date: Timestamp
    /// Newest first.
    var commits: [LogEntry] = []
    /// The commits that it forked from or merged in, the latest first.
    var forkPoints: [ObjectID] = []

    var hasMerges: Bool { commits.contains { $0.parents.count > 1 } }
  }

  /// One commit's change to one file.
  private struct Step: Sendable {
    let commit: LogEntry
    let old: ObjectID?
    let new: ObjectID
  }

  /// The steps that lead to a file at a branch's tip, newest first.
  private typealias Trail = (path: String, steps: [Step])

  /// - Parameters:
  ///   - branches: Their records so far, which have only the date.
  ///   - bases: The commits whose history does not count as a branch's own.
  func records(of branches: [BranchRecord], from bases: [ObjectID]) throws -> [BranchRecord] {
    let commits = try repository.commits(of: branches.map(\.key.tip), excluding: bases)
    let places = Dictionary(zip(commits.map(\.id), 0...)) { first, _ in first }
    let walks = branches.map { Self.walk(Walk(key: $0.key, date: $0.date), among: commits, places: places) }
    let trails = try trails(of: walks)
    let wanted = trails.joined().flatMap(\.steps).flatMap { [$0.old, $0.new] }.compactMap(\.self)
    let blobs = try repository.blobs(present(among: wanted))
    let mentions = try mentions(among: commits)
    let batches = Cores.batches(of: walks.count, size: 16)
    let records = Cores.map(jobs: batches.count) { job in
      batches[job].map { Self.record(of: walks[$0], trails: trails[$0], blobs: blobs, mentions: mentions) }
    }
    return Array(records.joined())
  }

  private static func walk(_ start: Walk, among commits: [LogEntry], places: [ObjectID: Int]) -> Walk {
    var walk = start
    guard let first = places[walk.key.tip] else {
      walk.forkPoints = [walk.key.tip]
      return walk
    }
    var reached: Set<Int> = [first]
    var pending = [first]
    while let place = pending.popLast() {
      pending += commits[place].parents.compactMap { places[$0] }.filter { reached.insert($0).inserted }
    }
    walk.commits = reached.sorted().map { commits[$0] }
    walk.forkPoints = walk.commits.flatMap(\.parents).filter { places[$0] == nil }
    return walk
  }

  /// A branch that shares no history with the checkout has no merge base, and so no changes.
  private func trails(of walks: [Walk]) throws -> [[Trail]] {
    let related = walks.filter { !$0.forkPoints.isEmpty }
    // git is several times quicker when each commit follows its neighbour, whose trees it has just unpacked.
    var seen: Set<ObjectID> = []
    let commits = related.flatMap(\.commits).map(\.id).filter { seen.insert($0).inserted }
    // A merge can drop a change without a trace in its own list, so such a branch's tip is compared as a whole too.
    let merging = related.filter(\.hasMerges)
    let comparisons =
      commits.map { CommitComparison($0) } + merging.map { CommitComparison($0.key.tip, with: $0.forkPoints[0]) }
    let answers = try repository.changes(under: Layout.root, in: comparisons)
    let changes = Dictionary(uniqueKeysWithValues: zip(commits, answers))
    let wholeChanges = Dictionary(uniqueKeysWithValues: zip(merging.map(\.key), answers.dropFirst(commits.count)))
    return walks.map { walk in
      walk.forkPoints.isEmpty ? [] : Self.trails(of: walk, changes: changes, atTip: wholeChanges[walk.key])
    }
  }

  private static func trails(of walk: Walk, changes: [ObjectID: [FileChange]], atTip: [FileChange]?) -> [Trail] {
    let ownChanges = walk.commits.flatMap { commit in changes[commit.id, default: []].map { (commit, $0) } }
    // For each path, the version whose origin is looked for next. Without a merge, the newest change has the tip's.
    var sought: [String: ObjectID?] = [:]
    for change in (atTip ?? ownChanges.map(\.1)).reversed() where Layout.kind(of: change.path) != nil {
      sought[change.path] = change.new?.isRegularFile == true ? change.new?.id : nil
    }
    var steps: [String: [Step]] = [:]
    for (commit, change) in ownChanges {
      guard let new = change.new?.id, sought[change.path] == new else { continue }
      steps[change.path, default: []].append(Step(commit: commit, old: change.old?.id, new: new))
      sought[change.path] = .some(change.old?.id)
    }
    let lasting = steps.filter { $0.value.first?.new != $0.value.last?.old }
    return lasting.map { (path: $0, steps: $1) }
  }

  private func mentions(among commits: [LogEntry]) throws -> [ObjectID: BranchRecord.Mention] {
    let messages = commits.parallelMap { CommitMessage($0.message) }
    let mentioning = zip(commits, messages).filter { !$1.mentions.isEmpty }
    let onlyOfTasks = try repository.commitsOnlyOfTasks(among: mentioning.map(\.0.id))
    var mentions: [ObjectID: BranchRecord.Mention] = [:]
    for (commit, message) in mentioning {
      mentions[commit.id] = BranchRecord.Mention(
        commit: TaskDetail.Commit(commit, subject: message.subject), message: commit.message,
        isOnlyOfTasks: onlyOfTasks.contains(commit.id))
    }
    return mentions
  }

  /// Asking a partial clone for a blob that it lacks would make git fail.
  private func present(among blobs: [ObjectID]) throws -> [ObjectID] {
    repository.isPartial ? Array(try repository.objects(presentAmong: blobs)) : blobs
  }

  private static func record(
    of walk: Walk, trails: [Trail], blobs: [ObjectID: [UInt8]], mentions: [ObjectID: BranchRecord.Mention]
  ) -> BranchRecord {
    var contents = BranchRecord.Contents()
    contents.files = trails.compactMap { file(at: $0, blobs: blobs) }
    if !walk.forkPoints.isEmpty { contents.mentions = walk.commits.compactMap { mentions[$0.id] } }
    let lacksFiles = trails.contains { blobs[$0.steps[0].new] == nil }
    return BranchRecord(
      key: walk.key, date: walk.date, coverage: lacksFiles ? .partial : .whole, ownCommits: walk.commits.map(\.id),
      forkPoints: walk.forkPoints, contents: contents)
  }

  /// Nil if the file cannot be had, or the branch has only stored an id or a number in it. That is no write.
  private static func file(at trail: Trail, blobs: [ObjectID: [UInt8]]) -> ChangedFile? {
    guard let bytes = blobs[trail.steps[0].new], bytes.count <= Limits.fileBytes else { return nil }
    let document = Document(bytes)
    for step in trail.steps {
      let earlier = step.old.flatMap { blobs[$0] }.map(Document.init)
      if earlier?.isSame(as: document) == true { continue }
      let time = document.timeOfWriting(
        after: earlier?.modificationDate, orElse: Timestamp(seconds: step.commit.authorDate))
      let base = trail.steps.last?.old.flatMap { blobs[$0] }
      return ChangedFile(
        path: trail.path, document: document, bytes: bytes, base: base, author: step.commit.author, time: time)
    }
    return nil
  }
}
