import Platform

extension Sandbox {
  /// A remote that refuses pushes to main, and two clones in `a` and `b` whose tracker is on the branch `transit`.
  package func teamWithTrackerBranch(tasks: [String] = [], options: [String] = []) throws -> (Folder, Folder) {
    let (first, second) = try team(tasks: tasks, options: options)
    try first.transit("init", "--branch")
    try first.commitAll("Move the tracker")
    try first.git("push", "--quiet")
    try second.shell("git pull --quiet; transit init")
    try protectMain()
    return (first, second)
  }

  /// From now on only `merge` changes the remote's main.
  package func protectMain() throws {
    let hook = """
      #!/bin/sh
      [ "$1" != refs/heads/main ] || [ -n "$FORGE" ] || { echo 'main is protected'; exit 1; }

      """
    try origin.write("hooks/update", hook, executable: true)
  }

  /// Merges one of the remote's branches into its main as a forge would, with no merge driver and no hooks.
  ///
  /// - Parameter message: Squashes the branch into a commit with this message.
  package func merge(_ branch: String, squashingAs message: String? = nil, at time: String? = nil) throws {
    if try !top.has("forge") { _ = try clone("forge", setUp: false) }
    let forge = (time.map(top["forge"].at) ?? top["forge"]).with(["FORGE": "yes"])
    try forge.shell("git fetch -q; git reset -q --hard origin/main")
    if let message {
      try forge.git("merge", "-q", "--squash", "origin/\(branch)")
      try forge.git("commit", "-q", "--allow-empty", "-m", message)
    } else {
      try forge.git("merge", "-q", "--no-ff", "--no-edit", "origin/\(branch)")
    }
    try forge.git("push", "-q", "origin", "main")
  }
}

extension Folder {
  /// The checkout of the tracker's own branch, given the clone's main work tree.
  package var trackerCheckout: Folder { self[".git/transit/checkout"] }

  /// Returns once no push runs in the background, or is about to.
  package func waitForPush() throws {
    let state = path / ".git/worktrees/checkout/transit"
    guard try FileSystem().exists(state) else { return }
    func isWanted() throws -> Bool { try FileSystem().exists(state / "push-wanted") }
    try HangGuard.wait(for: "the push in the background") {
      // A process that finds the lock taken leaves its push to the holder, so the lock must stay free until it starts.
      guard try !isWanted() else { return false }
      return try FileLock.holding(state / "push-lock", until: Deadline(after: HangGuard.limit), isWanted) == false
    }
  }

  /// Runs a script, and waits for the push that it causes.
  @discardableResult
  package func pushing(_ script: String) throws -> Subprocess.Result {
    let result = try shell(script)
    try waitForPush()
    return result
  }

  /// Commits a new file on a new branch, pushes that, and goes back to the branch before.
  ///
  /// - Returns: What the hooks said of the commit.
  @discardableResult
  package func openPullRequest(_ branch: String, saying message: String, hooks: Bool = true) throws -> String {
    try git("switch", "-qc", branch)
    try write("\(branch).txt", "work\n")
    let said = try commitAll(message, hooks: hooks)
    try waitForPush()
    try pushing("git push -q origin HEAD; git checkout -q -")
    return said
  }
}
