import Git
import Platform
import TransitStore

/// Finds the status that an abandoned task had before, if the journal or git still knows it.
struct EarlierStatus {
  let history: TaskHistory
  let repository: Repository
  let store: Store
  let context: Context

  func beforeAbandoning(_ task: TransitTask) throws -> Status? {
    guard task.status == .abandoned else { return nil }
    do {
      // The journal goes first, because a commit can hold several changes of status.
      if let before = try versionInJournal(beforeAbandoning: task) { return before.status }
      if let step = try history.uncommittedSteps(of: [task]).first, step.before?.status != .abandoned {
        return step.before?.status
      }
      let memo = Memo(store: store, task: task)
      if let status = memo.read() { return status }
      let status = try statusInCommits(beforeAbandoning: task)
      if let status { memo.save(status) }
      return status
    } catch is GitError where repository.isPartial {
      // Old trees are on the remote, and reading never fetches.
      return nil
    }
  }

  private func versionInJournal(beforeAbandoning task: TransitTask) throws -> TaskFile? {
    let entries = try Journal(in: store).entries.reversed().filter { !$0.isUndo }
    for change in entries.flatMap(\.changes) where change.subject == task.id {
      guard let beforeBytes = change.before, let afterBytes = change.after else { continue }
      let before = TaskFile(Document(Array(beforeBytes)), path: task.path, zone: context.zone)
      let after = TaskFile(Document(Array(afterBytes)), path: task.path, zone: context.zone)
      if before.status != .abandoned, after.values.lifecycle == task.lifecycle { return before }
    }
    return nil
  }

  private func statusInCommits(beforeAbandoning task: TransitTask) throws -> Status? {
    var revision = try startOfSearch(for: task)
    // One commit at a time, since git walks to the root to be sure that there are no more.
    while let commit = try repository.offline.log(["-1", "--no-merges", revision], touching: [task.path]).first {
      let step = try history.committedSteps(["--no-walk", commit.id.description], at: task.path).first
      if let step, step.before?.status != .abandoned { return step.before?.status }
      revision = "\(commit.id)^"
    }
    return nil
  }

  /// A commit from soon after the task's last write, if the file has not changed since. Otherwise HEAD.
  ///
  /// Passing over commits by their date is several times quicker than comparing their trees.
  private func startOfSearch(for task: TransitTask) throws -> String {
    let git = repository.offline
    let dayAfter = (task.modificationDate ?? context.now).adding(seconds: 86_400)
    guard let commit = try git.log(["-1", "--min-age=\(max(0, dayAfter.seconds))", "HEAD"]).first else { return "HEAD" }
    let isUnchangedSince = try git.files([task.path], at: commit.id.description) == git.files([task.path], at: "HEAD")
    return isUnchangedSince ? commit.id.description : "HEAD"
  }

  /// Finding an old commit takes a walk through all later ones, so the answer is kept for this version of the file.
  ///
  /// Each line of the memo is a task's id, the time of its last write, and the status.
  private struct Memo {
    let store: Store
    let task: TransitTask

    private static let mostLines = 1000
    private var path: FilePath { store.localFolder / "abandoned" }
    private var lineStart: String { "\(task.id) \(task.modificationDate?.milliseconds ?? 0) " }
    private var lines: [Substring] { ((try? store.files.readText(path)) ?? "").split(separator: "\n") }

    func read() -> Status? {
      guard let line = lines.last(where: { $0.hasPrefix(lineStart) }) else { return nil }
      return Status(rawValue: String(line.dropFirst(lineStart.count)))
    }

    func save(_ status: Status) {
      let kept = lines.suffix(Self.mostLines).map(String.init)
      let text = (kept + [lineStart + status.rawValue]).joined(separator: "\n")
      Array(text.utf8).withUnsafeBytes { store.files.saveCache($0, at: path) }
    }
  }
}
