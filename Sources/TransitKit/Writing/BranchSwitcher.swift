import Git
import TransitStore

/// Switches to a branch that a task is being worked on.
///
/// Claiming a task changes its file, and git does not switch over such a change. So the task's uncommitted files are
/// set aside for the moment. The journal has them meanwhile.
struct BranchSwitcher {
  let pipeline: WritePipeline
  /// The repository that has the branch.
  let repository: Repository
  let warn: @Sendable (String) -> Void

  /// A branch of this clone or of a remote.
  struct Target {
    let name: String
    /// The remote-tracking branch to start it from, if this clone has no branch of that name.
    let upstream: String?
  }

  /// Nil if neither this clone nor, as far as it has fetched, a remote has such a branch.
  func target(named name: String, preferring remote: String?) throws -> Target? {
    if try repository.resolve("refs/heads/\(name)") != nil { return Target(name: name, upstream: nil) }
    let remotes = [remote].compactMap(\.self) + repository.configuration.remotes
    let upstream = try remotes.map { "refs/remotes/\($0)/\(name)" }.first { try repository.resolve($0) != nil }
    return upstream.map { Target(name: name, upstream: $0) }
  }

  func switchToNewBranch(_ name: String) throws { try run(["--create", name], arrivingAt: name) }

  func `switch`(to target: Target, carrying task: TransitTask) throws {
    let setAside = repository.root == pipeline.store.root ? try setAside(filesOf: task) : []
    let outcome = Result {
      let start = target.upstream.map { ["--create", target.name, "--track", $0] } ?? ["--", target.name]
      try run(start, arrivingAt: target.name)
    }
    try putBack(setAside, of: task)
    try outcome.get()
  }

  private func run(_ arguments: [String], arrivingAt branch: String) throws {
    guard try repository.position().branch != branch else { return }
    do {
      try repository.run(["switch", "--quiet"] + arguments)
    } catch let error as GitError {
      // git switches before it runs post-checkout, and then reports that hook's failure as its own.
      guard try repository.position().branch == branch else { throw error }
      warn("The post-checkout hook failed: \(error.message)")
    }
  }

  /// Makes the task's file and its comments what the index has, and returns the writes that did so.
  private func setAside(filesOf task: TransitTask) throws -> [FileWrite] {
    try pipeline.performWithoutCommit { transaction in
      transaction.summary = "Set \(task.label) aside for a switch of branch"
      let paths = try repository.uncommittedPaths(among: [task.path, Layout.commentFolder(of: task.id)])
      for path in paths {
        guard let bytes = try transaction.store.read(path)?.bytes else { continue }
        let staged = try repository.attempt(["cat-file", "--filters", ":\(path)"])
        transaction.add(
          FileWrite(path: path, expected: bytes, contents: staged.succeeded ? staged.output : nil), of: nil)
      }
      return transaction.writes
    }
  }

  /// Each file comes back unless the branch has it too, in a version that is at least as late.
  private func putBack(_ writes: [FileWrite], of task: TransitTask) throws {
    guard !writes.isEmpty else { return }
    let losers = try pipeline.performWithoutCommit { transaction -> [OverwrittenVersion] in
      transaction.summary = "Bring \(task.label) back after a switch of branch"
      var losers: [OverwrittenVersion] = []
      for write in writes {
        guard let own = write.expected else { continue }
        let isTask = write.path == task.path
        let onBranch =
          try (isTask ? transaction.snapshot.entry(withID: task.id)?.raw : nil) ?? transaction.store.read(write.path)
        guard let onBranch, let theirs = onBranch.bytes else {
          transaction.create(write.path, with: own, of: isTask ? task.id : nil)
          continue
        }
        guard isTask else { continue }
        let ownDate = Document(own).modificationDate ?? .distantPast
        let ownWins = theirs == write.contents || ownDate > onBranch.document.modificationDate ?? .distantPast
        if ownWins { transaction.add(FileWrite(path: onBranch.path, expected: theirs, contents: own), of: task.id) }
        // The branch's version stays in its commits, but this one would be gone.
        let lost = VersionMerge.losses(
          of: Document(own), to: onBranch.document, base: write.contents.map(Document.init))
        guard !ownWins, !lost.isEmpty else { continue }
        losers.append(
          OverwrittenVersion(
            time: transaction.now, path: onBranch.path, subject: task.id, fields: lost, contents: own,
            base: write.contents ?? []))
      }
      return losers
    }
    for loser in losers {
      try pipeline.store.keep(loser)
      warn("The branch has a later version of \(task.label). `transit conflicts show \(task.label)` has yours.")
    }
  }
}
