import Git
import Platform
import TransitStore

/// Gathers the versions of files that are known to be dated, by which a hand edit is told from a write of Transit's.
struct BaselineReader {
  /// A file, and the task or project that it holds.
  struct Subject {
    let path: String
    let id: UniqueID
  }

  let repository: Repository
  let journal: WorkTreeJournal

  /// How many of Transit's own latest writes to a file are considered.
  private static let mostWrites = 8

  func baselines(of entries: [Snapshot.Entry]) throws -> [Baseline] {
    try baselines(of: entries.map(\.subject)) { baselines in
      zip(entries, baselines).allSatisfy { entry, baseline in baseline.vouches(for: entry.file.document) }
    }
  }

  /// For each file, its versions in `revisions` and those that Transit wrote in this work tree.
  ///
  /// - Parameter areEnough: Whether baselines from only the latest writes will do. If so, the journal is not read whole.
  func baselines(
    of subjects: [Subject], committedIn revisions: [String] = ["HEAD", "MERGE_HEAD"],
    areEnough: ([Baseline]) -> Bool = { _ in false }
  ) throws -> [Baseline] {
    guard !subjects.isEmpty else { return [] }
    let names = subjects.flatMap { subject in revisions.map { "\($0):\(subject.path)" } }
    let committed = try repository.objects(named: names).parallelMap { $0.map { Document($0.bytes) } }

    func baselines(onlyLatest: Bool) throws -> [Baseline] {
      let written = try journal.versions(of: Set(subjects.map(\.id)), onlyLatest: onlyLatest)
      return Array(subjects.indices).parallelMap { index in
        let own = committed[(index * revisions.count)...].prefix(revisions.count)
        let latest = written[subjects[index].id, default: []].prefix(Self.mostWrites)
        return Baseline(committed: own.compactMap(\.self), written: latest.map { Document(Array($0)) })
      }
    }
    let quick = try baselines(onlyLatest: true)
    return areEnough(quick) ? quick : try baselines(onlyLatest: false)
  }

  /// When a merge would count a task's file as written. Nil if it is not committed as it stands.
  func timeOfCommittedVersion(of entry: Snapshot.Entry, in baseline: Baseline) throws -> Timestamp? {
    guard let committed = baseline.committedVersion(of: entry.file.document) else { return nil }
    guard let head = try repository.head() else { return nil }
    let clock = VersionClock(for: entry.task.path, at: head, repository: repository)
    do {
      return try clock.time(ofCommitted: committed.bytes)
    } catch is GitError where repository.isPartial {
      // Old commits' files may be on the remote only. The file's own date then stands.
      return nil
    }
  }
}

extension Snapshot.Entry {
  var subject: BaselineReader.Subject { BaselineReader.Subject(path: task.path, id: task.id) }
}

extension ProjectSet.Entry {
  var subject: BaselineReader.Subject { BaselineReader.Subject(path: file.path, id: file.project.id) }
}
