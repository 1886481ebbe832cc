import Git
import TransitStore

/// Switches to a branch that a task is being worked on.
///
/// Claiming a task changes its file, and git does not switch over such a change. So the task's uncommitted files are
/// set aside for the moment. If the process dies meanwhile, `transit conflicts` has them.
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
    guard name.isBranchName else { return nil }
    if try repository.resolve("refs/heads/\(name)") != nil { return Target(name: name, upstream: nil) }
    let remotes = [remote].compactMap(\.self) + repository.configuration.remotes
    let upstream = try remotes.map { "refs/remotes/\($0)/\(name)" }.first { try repository.resolve($0) != nil }
    return upstream.map { Target(name: name, upstream: $0) }
  }

  func switchToNewBranch(_ name: String) throws { try run(["--create", name], arrivingAt: name) }

  func `switch`(to target: Target, carrying task: TransitTask) throws {
    guard try repository.position().branch != target.name else { return }
    let setAside = repository.root == pipeline.store.root ? try setAside(filesOf: task) : []
    let outcome = Result { try checkOut(target) }
    try putBack(setAside, of: task)
    try outcome.get()
  }

  private func checkOut(_ target: Target) throws {
    let switchBranch = { try run(["--", target.name], arrivingAt: target.name) }
    guard let upstream = target.upstream else { return try switchBranch() }
    let branch = FetchedBranch(name: target.name, upstream: upstream, repository: repository, warn: warn)
    try branch.create(then: switchBranch)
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

  /// Makes the task's file and its comments what the index has, and returns what they were.
  private func setAside(filesOf task: TransitTask) throws -> [OverwrittenVersion] {
    try pipeline.performWithoutCommit { transaction in
      transaction.summary = "Set \(task.label) aside for a switch of branch"
      let paths = try repository.uncommittedPaths(among: [task.path, Layout.commentFolder(of: task.id)])
      return try paths.compactMap { path in
        guard let bytes = try transaction.store.read(path)?.bytes else { return nil }
        let inIndex = try repository.attempt(["cat-file", "--filters", ":\(path)"])
        let staged = inIndex.succeeded ? inIndex.output : nil
        let version = OverwrittenVersion(
          time: transaction.now, path: path, subject: path == task.path ? task.id : nil,
          fields: VersionMerge.textOutsideFields, contents: bytes, base: staged ?? [])
        try transaction.store.keep(version)
        transaction.add(FileWrite(path: path, expected: bytes, contents: staged), of: nil)
        return version
      }
    }
  }

  private func putBack(_ versions: [OverwrittenVersion], of task: TransitTask) throws {
    guard !versions.isEmpty else { return }
    let loser = try pipeline.performWithoutCommit { transaction -> OverwrittenVersion? in
      transaction.summary = "Bring \(task.label) back after a switch of branch"
      var loser: OverwrittenVersion?
      for own in versions {
        if let onBranch = own.subject.flatMap(transaction.snapshot.entry(withID:))?.raw {
          loser = try keepLater(of: own, and: onBranch, in: &transaction)
        } else if try transaction.store.read(own.path) == nil {
          transaction.create(own.path, with: own.contents, of: own.subject)
        }
      }
      return loser
    }
    for version in versions { try pipeline.store.forget(version) }
    guard let loser else { return }
    try pipeline.store.keep(loser)
    warn(loser.notice(in: TaskFile(bytes: try pipeline.store.read(loser.path)?.bytes ?? [], path: loser.path)))
  }

  /// Decides as a merge would. Returns the other version, if that had changes of its own.
  private func keepLater(of own: OverwrittenVersion, and onBranch: RawFile, in transaction: inout Transaction) throws
    -> OverwrittenVersion?
  {
    let theirs = onBranch.bytes ?? []
    let ownDate = Document(own.contents).modificationDate ?? .distantPast
    let ownWins = theirs == own.base || ownDate > onBranch.document.modificationDate ?? .distantPast
    if ownWins {
      transaction.add(FileWrite(path: onBranch.path, expected: theirs, contents: own.contents), of: own.subject)
      if try Journal(in: transaction.store).shows(own.contents, madeFrom: theirs, at: own.path) { return nil }
    }
    let winner = ownWins ? own.contents : theirs
    let loser = ownWins ? theirs : own.contents
    let lost = VersionMerge.losses(of: Document(loser), to: Document(winner), base: Document(own.base))
    guard !lost.isEmpty else { return nil }
    return OverwrittenVersion(
      time: transaction.now, path: onBranch.path, subject: own.subject, fields: lost, contents: loser, base: own.base)
  }
}
