import TestSupport

/// Something that Transit does with several calls to git, between which another process can interfere.
enum InterferenceJob {
  case syncByMerge, syncByRebase, backgroundSync, autoCommit, fold

  struct Outcome {
    let succeeded: Bool
    let said: String
  }

  /// The file of the task that both clones have edited.
  static let taskPath = ".transit/tasks/T-1-one.md"
  /// The edit of the clone in which the job runs.
  static let pendingWords = "Words that were not committed"

  /// A sandbox with the clone `a` and its remote as they are before the job, to be copied for each trial.
  func makeSandbox() throws -> Sandbox {
    let sandbox = try Sandbox()
    let (clone, otherClone) = try sandbox.team(tasks: ["One", "Two", "Three"])
    // The remote's path is relative, so that a copy of the clone uses the copy of the remote.
    try clone.shell(
      """
      git remote set-url origin ../origin.git; echo .env >> .git/info/exclude
      git switch -qc side; echo side > code.txt; git commit -qam Side
      git switch -qc unreviewed main; echo unreviewed > new.txt; git add -A; git commit -qm New; git push -q origin HEAD
      git switch -q main; echo main > code.txt; echo notes > notes.txt; git add -A; git commit -qm Main; git push -q
      git branch -qD unreviewed; git branch -qrd origin/unreviewed
      """)
    try otherClone.shell("git pull -q; transit edit 1 --name Theirs; transit start 3; transit sync")
    // A background sync does not run if it would bring code.
    if self != .backgroundSync {
      try otherClone.shell("echo theirs > theirs.txt; git add -A; git commit -qm Code; git push -q")
    }
    try clone.write(Self.taskPath, clone.read(Self.taskPath) + Self.pendingWords + "\n")
    try prepare(clone)
    try clone.shell("echo private > .env; echo dirty > notes.txt")
    return sandbox
  }

  func perform(in clone: Folder) throws -> Outcome {
    switch self {
    case .syncByMerge, .syncByRebase: try runTransit(["sync"], in: clone)
    case .backgroundSync: try BackgroundSync.run(in: clone)
    case .autoCommit: try runTransit(["comment", "1", "A comment"], in: clone)
    // The hook is run directly, because git would put its own folder before the stand-in on the PATH.
    case .fold: try runTransit(["hook", "post-commit"], in: clone)
    }
  }

  /// Gives the job something to do.
  private func prepare(_ clone: Folder) throws {
    switch self {
    case .syncByMerge, .syncByRebase:
      try clone.git("config", "pull.rebase", String(self == .syncByRebase))
      try clone.git("-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "-m", "Closes T-2")
      try clone.transit("add", "Four", "--offline")
    case .backgroundSync:
      try clone.shell("transit config autoCommit true; transit start 1; transit add Four --offline")
    case .autoCommit:
      try clone.transit("config", "autoCommit", "true")
    case .fold:
      try clone.write("work.txt", "work\n")
      try clone.commitAll("Closes T-1", hooks: false)
    }
  }

  private func runTransit(_ arguments: [String], in clone: Folder) throws -> Outcome {
    let result = try clone.attempt(["transit"] + arguments)
    return Outcome(succeeded: result.succeeded, said: result.text + result.errorText)
  }
}
