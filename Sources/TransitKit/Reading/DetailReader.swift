import Git
import Platform
import TransitStore

/// A task with everything that hangs on it.
package struct TaskDetail: Sendable {
  package struct Commit: Sendable {
    package let hash: String
    package let subject: String
    package let author: String
    package let date: Timestamp
  }

  /// Something that only another branch or work tree has.
  package struct OnBranch<Value: Sendable>: Sendable {
    package let value: Value
    package let place: OtherVersion.Place
  }

  package let task: TransitTask
  package let related: RelatedTasks
  package let checklist: Checklist
  /// The status that the task had before it was abandoned, if it is and that is known.
  package let abandonedFrom: Status?
  /// Oldest first.
  package let comments: [TaskComment]
  /// The commits that mention the task, newest first.
  package let commits: [Commit]
  package var commentsElsewhere: [OnBranch<TaskComment>] = []
  package var commitsElsewhere: [OnBranch<Commit>] = []
  /// The hashes of those commits, here or elsewhere, that are known to change nothing outside `.transit/`.
  var onlyOfTasks: Set<String> = []

  /// The comments here and elsewhere, oldest first.
  package var allComments: [(comment: TaskComment, place: OtherVersion.Place?)] {
    let here = comments.map { (comment: $0, place: OtherVersion.Place?.none) }
    guard !commentsElsewhere.isEmpty else { return here }
    let all = here + commentsElsewhere.map { (comment: $0.value, place: $0.place) }
    return all.sorted { $0.comment.date ?? .distantPast < $1.comment.date ?? .distantPast }
  }
}

extension TaskDetail.Commit {
  init(_ entry: LogEntry, subject: String) {
    let date = Timestamp(seconds: entry.authorDate)
    self.init(hash: entry.id.description, subject: subject, author: entry.author, date: date)
  }
}

/// Gathers what `show` says about a task.
package struct DetailReader {
  let reader: TaskReader
  let overviews: OverviewLoader
  let earlierStatus: EarlierStatus
  let repositories: Repositories

  /// - Parameter showsLatest: Gives the task's latest version, wherever that is, and not the one in this checkout.
  package func detail(of reference: String, showsLatest: Bool = false) throws -> TaskDetail {
    let overview = try overviews.load(for: [reference])
    let latest = try overview.find(reference)
    guard showsLatest || latest.presence != .onlyElsewhere else { throw TransitError(onlyElsewhere: latest) }
    let here = overview.snapshot.entry(withID: latest.id).map { overview.versionHere(of: $0.task) }
    let task = showsLatest ? latest : here ?? latest
    let inTracker = try commits(mentioning: task, in: repositories.tracker)
    let inCode = try repositories.code.map { try commits(mentioning: task, in: $0) } ?? []
    var detail = TaskDetail(
      task: task, related: related(to: task, in: overview), checklist: task.checklist,
      abandonedFrom: task.presence == .here ? try earlierStatus.beforeAbandoning(task) : nil,
      comments: try reader.comments(on: task), commits: Self.newestFirst(inTracker + inCode))
    let comments = try overview.commentsElsewhere(lackingIn: reader.store)[task.id] ?? []
    detail.commentsElsewhere = comments.map { TaskDetail.OnBranch(value: overview.comment(in: $0), place: $0.place) }
    // Under a link, the branch that the user is on is one of the tracker's other branches.
    let listed = Set(detail.commits.map(\.hash))
    let mentions = mentionsElsewhere(of: latest, isOpenHere: here?.isOpen != false, in: overview)
      .filter { !listed.contains($0.value.commit.hash) }
    detail.commitsElsewhere = mentions.map { TaskDetail.OnBranch(value: $0.value.commit, place: $0.place) }
    detail.onlyOfTasks = Set(mentions.filter(\.value.isOnlyOfTasks).map(\.value.commit.hash))
    if repositories.trackerBranch != nil { detail.onlyOfTasks.formUnion(inTracker.map(\.hash)) }
    return detail
  }

  /// The hashes of those of a task's commits that change nothing outside `.transit/`.
  package func commitsOnlyOfTasks(in detail: TaskDetail) throws -> Set<String> {
    let mentioned = Set(detail.commits.map(\.hash)).subtracting(detail.onlyOfTasks).compactMap { ObjectID($0) }
    let repository = repositories.tracker
    // Under a link, some are the other repository's.
    let commits = repositories.isOneClone ? mentioned : Array(try repository.commits(presentAmong: mentioned))
    return detail.onlyOfTasks.union(try repository.commitsOnlyOfTasks(among: commits).map(\.description))
  }

  private func related(to task: TransitTask, in overview: Overview) -> RelatedTasks {
    if task.presence != .here {
      return overview.graph.map { RelatedTasks(of: task, in: $0, lookUp: overview.task) } ?? RelatedTasks()
    }
    let snapshot = overview.snapshot
    guard snapshot.hasLinks else { return RelatedTasks() }
    return RelatedTasks(of: task, in: snapshot.graph) { snapshot.entry(withID: $0)?.task }
  }

  /// Once a task is closed here, the commits of a branch that was squashed or dropped are no news.
  private func mentionsElsewhere(of task: TransitTask, isOpenHere: Bool, in overview: Overview)
    -> [TaskDetail.OnBranch<BranchRecord.Mention>]
  {
    let withVersions = Set(task.elsewhere?.map(\.place.name) ?? [])
    let mentions = (overview.elsewhere?.mentions ?? []).filter { mention in
      guard isOpenHere || withVersions.contains(mention.place.name) else { return false }
      return CommitMessage(mention.value.message).mentions.contains { $0.names(task) }
    }
    var seen: Set<String> = []
    return mentions.filter { seen.insert($0.value.commit.hash).inserted }.sorted {
      $0.value.commit.date > $1.value.commit.date
    }
  }

  private func commits(mentioning task: TransitTask, in repository: Repository) throws -> [TaskDetail.Commit] {
    try candidates(for: task, in: repository).filter { !$0.isCopy }.compactMap { entry in
      let message = CommitMessage(entry.message)
      guard message.mentions.contains(where: { $0.names(task) }) else { return nil }
      return TaskDetail.Commit(entry, subject: message.subject)
    }
  }

  /// Each once, since linked work trees of one repository share their commits.
  private static func newestFirst(_ commits: [TaskDetail.Commit]) -> [TaskDetail.Commit] {
    var seen: Set<String> = []
    return commits.filter { seen.insert($0.hash).inserted }.sorted { $0.date > $1.date }
  }

  /// The commits whose message has the task's number or short id anywhere in it.
  private func candidates(for task: TransitTask, in repository: Repository) throws -> [LogEntry] {
    let cache = Store.localFolder(in: repository.gitDirectory) / "mentions"
    let index = try MessageIndex(of: repository.offline, matching: CommitMessage.referencePattern, cachedAt: cache)
    return index.commits(with: [(text: task.id.short, isNumber: false), (text: task.label, isNumber: true)])
  }
}
