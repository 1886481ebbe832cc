import TransitStore
import UnicodeText

/// What `take` copied into this checkout.
public struct TakenTask: Sendable {
  /// The task as it reads here now.
  public let task: TransitTask
  /// Nil if this checkout did not have the task.
  public let before: TransitTask?
  /// The branch that it came from, or the folder of a work tree whose HEAD is detached. Nil if nothing was copied.
  public let source: String?
  /// False if only comments were copied, or nothing.
  public let copiedFile: Bool
  public let commentCount: Int
}

/// Copies a task's latest version and its comments from another branch or work tree.
struct Taker {
  let pipeline: WritePipeline
  let overviews: OverviewLoader

  /// - Parameter branch: Takes what this branch has instead, even if that is not the latest.
  func take(_ reference: String, from branch: String?) throws -> TakenTask {
    let overviews = overviews.narrowed(to: branch)
    let overview = try overviews.everywhere()
    guard let elsewhere = overview.elsewhere else {
      throw TransitError(.gitFailed, "The other branches cannot be read.", fix: "Mend what the warning reports.")
    }
    guard let branch else {
      let task = try overview.find(reference)
      return try take(overview.versions[task.id]?.first, of: task, in: overview)
    }
    guard try !overviews.finder.survey.branches().isEmpty else {
      throw TransitError(
        .invalidInput, "\(branch.quoted) is not another branch of this clone.",
        fix: "Name one that `git branch --all` lists. If it is new on the remote, run `git fetch` first.")
    }
    let task = try overview.find(reference)
    let versions = elsewhere.files.filter { $0.changed.isTask && $0.changed.task == task.id }
    return try take(versions.min(by: Elsewhere.File.order), of: task, in: overview)
  }

  /// - Parameter version: Nil copies only the comments.
  func take(_ version: Elsewhere.File?, of task: TransitTask, in overview: Overview) throws -> TakenTask {
    let comments = try overview.commentsElsewhere(lackingIn: pipeline.store)[task.id] ?? []
    let source = (version ?? comments.first)?.place.name
    let isLatest = version == nil || overview.versions[task.id] != nil
    let copy = try pipeline.perform { transaction in
      transaction.summary = "Take \(task.label) from \(source ?? "")"
      let here = transaction.snapshot.entry(withID: task.id)
      var copy = Copy(before: here?.task)
      if let version {
        let changesBefore = transaction.changes.count
        copy.loser = try transaction.copy(version.changed, over: here, asLatest: isLatest)
        copy.copiedFile = transaction.changes.count > changesBefore
        try transaction.createMissing(Self.companions(of: version.changed, in: overview))
      }
      copy.commentCount = try transaction.createMissing(comments.map(\.changed))
      return copy
    }
    if let loser = copy.loser {
      try pipeline.store.keep(loser)
      let current = Document(version?.changed.bytes ?? [])
      overviews.finder.context.warn(loser.notice(label: task.label, name: task.name, current: current))
    }
    let copiedAnything = copy.copiedFile || copy.commentCount > 0
    return TakenTask(
      task: try pipeline.loader.load().find(task.id.description).task, before: copy.before,
      source: copiedAnything ? source : nil, copiedFile: copy.copiedFile, commentCount: copy.commentCount)
  }

  private struct Copy {
    let before: TransitTask?
    var loser: OverwrittenVersion?
    var copiedFile = false
    var commentCount = 0
  }

  /// The file of the task's project, if another branch has it. The task cannot do without that.
  private static func companions(of file: ChangedFile, in overview: Overview) -> [ChangedFile] {
    let task = TransitTask(TaskFile(bytes: file.bytes, path: file.path), projects: overview.projects)
    guard let project = task.project else { return [] }
    let path = Layout.path(of: .project, stem: project.stem)
    let versions = (overview.elsewhere?.files ?? []).filter { $0.changed.path == path }
    return versions.min(by: Elsewhere.File.order).map { [$0.changed] } ?? []
  }
}

extension Transaction {
  /// Makes a task's file that of another branch. It keeps its very bytes, so that a later merge finds no difference.
  ///
  /// - Parameter asLatest: False for a version that would lose to the one here. It is then dated now.
  /// - Returns: The version here, if that had changes of its own which the copy lacks.
  fileprivate mutating func copy(_ file: ChangedFile, over here: Snapshot.Entry?, asLatest: Bool) throws
    -> OverwrittenVersion?
  {
    let isPathFree = try store.read(file.path) == nil
    guard let here, let bytes = here.raw.bytes else {
      guard isPathFree else {
        throw TransitError(
          .invalidFile, "\(file.path) holds another task here.", fix: "Rename that file, then take the task again.")
      }
      create(file.path, with: file.bytes, of: file.task)
      return nil
    }
    if Document(file.bytes).isSame(as: here.raw.document, ignoring: [.modificationDate]) { return nil }
    if asLatest {
      var write = FileWrite(path: here.raw.path, expected: bytes, contents: file.bytes)
      if isPathFree { write.newPath = file.path }
      add(write, of: here.task.id)
    } else {
      try reinstate(file.bytes, over: here.raw, as: here, subject: here.task.id)
    }
    let base = file.base.map(Document.init)
    let isMerelyBehind = here.raw.document.modificationDate ?? .distantPast < base?.modificationDate ?? .distantPast
    let lost = VersionMerge.losses(of: here.raw.document, to: Document(file.bytes), base: base)
    guard !isMerelyBehind, !lost.isEmpty else { return nil }
    return OverwrittenVersion(
      time: now, path: here.raw.path, subject: here.task.id, fields: lost, contents: bytes, base: file.base ?? [])
  }

  /// Returns how many of the files were missing.
  @discardableResult
  fileprivate mutating func createMissing(_ files: [ChangedFile]) throws -> Int {
    let missing = try files.filter { try store.read($0.path) == nil }
    for file in missing { create(file.path, with: file.bytes, of: nil) }
    return missing.count
  }
}
