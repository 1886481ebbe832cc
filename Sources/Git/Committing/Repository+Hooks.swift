import Platform

/// The hooks that git runs around a commit, a merge or a rebase. Whoever does those with plumbing runs them instead.
package enum GitHook: String {
  case preCommit = "pre-commit"
  case prepareMessage = "prepare-commit-msg"
  case checkMessage = "commit-msg"
  case postCommit = "post-commit"
  case preMergeCommit = "pre-merge-commit"
  case postMerge = "post-merge"
  case preRebase = "pre-rebase"
  case postCheckout = "post-checkout"
  case postRewrite = "post-rewrite"
}

/// A commit and the one that takes its place.
package struct Rewrite: Sendable {
  package let old: ObjectID
  package let new: ObjectID

  package init(old: ObjectID, new: ObjectID) {
    self.old = old
    self.new = new
  }
}

extension Repository {
  /// The commands that git names when it tells others of rewritten commits.
  package enum Rewriter: String {
    case amend, rebase
  }

  /// The folder that git runs hooks from.
  package func hooksFolder() throws -> FilePath {
    guard configuration["core.hooksPath"] != nil else { return commonDirectory / "hooks" }
    return root.appending(try run(["rev-parse", "--git-path", "hooks"]).line)
  }

  /// Runs a hook that may refuse what is about to be done, and throws its words if it does.
  func requireApproval(of hook: GitHook, _ arguments: [String] = []) throws {
    guard let result = try run(hook, arguments), !result.succeeded else { return }
    throw GitError(operation: "The \(hook.rawValue) hook", message: result.complaint)
  }

  /// Runs a hook that is told what has been done. As in git, its status changes nothing.
  func notify(_ hook: GitHook, _ arguments: [String] = []) throws { _ = try run(hook, arguments) }

  /// Where a commit message comes from, as prepare-commit-msg is told it.
  enum MessageSource: String {
    case message, merge
  }

  /// A commit message as the user's hooks leave it.
  func messageAfterHooks(_ message: String, source: MessageSource) throws -> [UInt8] {
    try withScratchFolder { scratch in
      let path = scratch / "COMMIT_EDITMSG"
      try FileSystem().write(GitInput.lines([message]), to: path)
      try requireApproval(of: .prepareMessage, [path.string, source.rawValue])
      try requireApproval(of: .checkMessage, [path.string])
      return try FileSystem().read(path) ?? []
    }
  }

  /// Runs `body` with the repository as hooks are to see it during a merge, which many of them know by `MERGE_HEAD`.
  ///
  /// The real git directory must never show a merge, so they get one of their own, like that of a linked work tree.
  func asIfMerging<Value>(_ tip: ObjectID, at position: HeadPosition, _ body: (Repository) throws -> Value) throws
    -> Value
  {
    guard let ref = position.ref, keepsRefsInFiles else { return try body(self) }
    return try withScratchFolder { scratch in
      var merging = try IndexDraft(of: self, in: scratch).repository
      try makeGitDirectory(at: scratch, onBranch: ref, merging: tip)
      merging.environment["GIT_DIR"] = scratch.string
      merging.environment["GIT_WORK_TREE"] = root.string
      return try body(merging)
    }
  }

  private func makeGitDirectory(at folder: FilePath, onBranch ref: String, merging tip: ObjectID) throws {
    let files = FileSystem()
    try files.write(GitInput.lines(["ref: \(ref)"]), to: folder / "HEAD")
    try files.write(GitInput.lines([tip]), to: folder / "MERGE_HEAD")
    try files.write(GitInput.lines([commonDirectory]), to: folder / "commondir")
    // A split index and the work tree's own settings are looked for in the git directory.
    for name in try files.entries(of: gitDirectory).map(\.name) {
      guard name.hasPrefix("sharedindex.") || name == "config.worktree" || name == "info" else { continue }
      try files.createLink(at: folder.appending(name), to: gitDirectory.appending(name))
    }
  }

  /// Carries notes over to rewritten commits, as the user's `notes.rewriteRef` asks.
  package func copyNotes(along rewrites: [Rewrite], by rewriter: Rewriter) throws {
    guard configuration["notes.rewriteRef"] != nil || environment["GIT_NOTES_REWRITE_REF"] != nil else { return }
    try run(["notes", "copy", "--for-rewrite=\(rewriter.rawValue)"], input: Self.lines(of: rewrites))
  }

  /// Runs post-rewrite.
  package func announce(_ rewrites: [Rewrite], by rewriter: Rewriter) throws {
    guard !rewrites.isEmpty, try mayHave(.postRewrite) else { return }
    let input = Self.lines(of: rewrites)
    let name = GitHook.postRewrite.rawValue
    let result = try withScratchFolder { scratch in
      let path = scratch / "rewrites"
      try FileSystem().write(input, to: path)
      return try attempt(["hook", "run", "--ignore-missing", "--to-stdin=\(path)", name, "--", rewriter.rawValue])
    }
    // git 2.39 cannot give a hook its input, and answers with the status for wrong usage.
    let wrongUsage: Int32 = 129
    if result.status == wrongUsage { try runDirectly(.postRewrite, argument: rewriter.rawValue, input: input) }
  }

  /// Runs a hook's script from the root of the work tree, without git. Its status changes nothing.
  private func runDirectly(_ hook: GitHook, argument: String, input: [UInt8]) throws {
    let path = try hooksFolder().appending(hook.rawValue)
    guard let script = environment.locate(path.string) else { return }
    let command = ["/bin/sh", "-c", #"cd "$0" && "$@""#, root.string, script.string, argument]
    _ = try Subprocess(command, environment: environment, input: input, attachment: usualAttachment).run()
  }

  /// Nil if there is no such hook.
  private func run(_ hook: GitHook, _ arguments: [String]) throws -> Subprocess.Result? {
    guard try mayHave(hook) else { return nil }
    // git tells its commit hooks in this way that no editor will open.
    return try attempt(
      ["hook", "run", "--ignore-missing", hook.rawValue, "--"] + arguments, setting: ["GIT_EDITOR": ":"])
  }

  /// False if the hook surely does not exist, which saves a process.
  private func mayHave(_ hook: GitHook) throws -> Bool {
    guard runsHooks else { return false }
    if configuration["core.hooksPath"] != nil || !configuration.subsections(of: "hook").isEmpty { return true }
    return try FileSystem().exists(hooksFolder().appending(hook.rawValue))
  }

  private static func lines(of rewrites: [Rewrite]) -> [UInt8] {
    GitInput.lines(rewrites.map { "\($0.old) \($0.new)" })
  }
}
