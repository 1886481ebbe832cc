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
  func ask(_ hook: GitHook, _ arguments: [String] = []) throws {
    guard let result = try run(hook, arguments), !result.succeeded else { return }
    throw GitError(operation: "The \(hook.rawValue) hook", message: result.complaint)
  }

  /// Runs a hook that is told what has been done. As in git, its status changes nothing.
  func tell(_ hook: GitHook, _ arguments: [String] = []) throws { _ = try run(hook, arguments) }

  /// A commit message as the user's hooks leave it.
  ///
  /// - Parameter source: What prepare-commit-msg is told of where the message comes from.
  func messageAfterHooks(_ message: String, source: String) throws -> [UInt8] {
    try withScratchFolder { scratch in
      let path = scratch / "COMMIT_EDITMSG"
      try FileSystem().write(Array((message + "\n").utf8), to: path)
      try ask(.prepareMessage, [path.string, source])
      try ask(.checkMessage, [path.string])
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
      let contents = ["HEAD": "ref: \(ref)", "MERGE_HEAD": tip.description, "commondir": commonDirectory.string]
      for (name, line) in contents { try FileSystem().write(Array((line + "\n").utf8), to: scratch.appending(name)) }
      // A split index and the work tree's own settings are looked for in the git directory.
      for entry in try FileSystem().entries(of: gitDirectory)
      where entry.name.hasPrefix("sharedindex.") || ["config.worktree", "info"].contains(entry.name) {
        try FileSystem().createLink(at: scratch.appending(entry.name), to: gitDirectory.appending(entry.name))
      }
      merging.environment = merging.environment.setting(["GIT_DIR": scratch.string, "GIT_WORK_TREE": root.string])
      return try body(merging)
    }
  }

  /// Carries notes over to rewritten commits, as the user's `notes.rewriteRef` asks.
  package func copyNotes(along rewrites: [Rewrite], by rewriter: Rewriter) throws {
    guard configuration["notes.rewriteRef"] ?? environment["GIT_NOTES_REWRITE_REF"] != nil else { return }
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
    guard result.status == 129, let script = environment.locate(try hooksFolder().appending(name).string) else {
      return
    }
    _ = try Subprocess(
      ["/bin/sh", "-c", #"cd "$0" && "$@""#, root.string, script.string, rewriter.rawValue], environment: environment,
      input: input, attachment: usualAttachment
    ).run()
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
    if configuration["core.hooksPath"] != nil || !configuration.subsections(of: "hook").isEmpty { return true }
    return try FileSystem().exists(hooksFolder().appending(hook.rawValue))
  }

  private static func lines(of rewrites: [Rewrite]) -> [UInt8] {
    rewrites.flatMap { "\($0.old) \($0.new)\n".utf8 }
  }
}
