import Git
import TransitStore

/// One step in a task's life.
package struct HistoryEntry: Equatable, Sendable {
  package let date: Timestamp
  /// Nil for a change that is not committed.
  package let author: String?
  /// Nil if this is where the task was added.
  package let before: TransitTask?
  package let after: TransitTask

  package init(date: Timestamp, author: String?, before: TransitTask?, after: TransitTask) {
    (self.date, self.author, self.before, self.after) = (date, author, before, after)
  }
}

extension Tracker {
  /// The changes to a task's status and fields, newest first: those that are not committed, then git's.
  package func history(of task: TransitTask) throws -> [HistoryEntry] {
    let (git, projects) = (repository.offline, try loadProjects())
    let commits = try git.log(["--topo-order", "HEAD"], touching: [task.path])
    // A partial clone may lack old versions, and reading never fetches.
    let readable = git.isPartial ? Array(commits.prefix(1)) : commits
    let revisions =
      ["HEAD"] + readable.flatMap { [$0.id.description, git.isPartial ? $0.id.description : "\($0.id)^"] }
    let versions = try git.objects(named: revisions.map { "\($0):\(task.path)" }).map { object in
      object.map {
        TransitTask(TaskFile(Document($0.bytes), path: task.path, zone: surroundings.zone), projects: projects)
      }
    }
    let committed = readable.enumerated().compactMap { index, commit in
      versions[2 * index + 1].map {
        HistoryEntry(
          date: Timestamp(seconds: commit.authorDate), author: commit.author, before: versions[2 * index + 2], after: $0
        )
      }
    }
    let pending = HistoryEntry(date: task.modificationDate ?? now, author: nil, before: versions[0], after: task)
    return ([pending] + committed).filter { entry in
      entry.before.map { $0.status != entry.after.status || !entry.after.fields(differingFrom: $0).isEmpty } ?? true
    }
  }
}
