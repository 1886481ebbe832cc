import TestSupport

extension Folder {
  func acting(as name: String) -> Folder { with(["TRANSIT_ACTOR": name]) }

  /// Does something on a new branch, commits it, and goes back to the branch before.
  func onBranch(_ name: String, _ script: String, hooks: Bool = true) throws {
    try git("switch", "-qc", name)
    try shell(script)
    try commitAll("Work on \(name)", hooks: hooks)
    try git("checkout", "-q", "-")
  }

  /// A new work tree beside this one, on a new branch of the same name.
  func addWorkTree(_ name: String) throws -> Folder {
    try git("worktree", "add", "-q", "../\(name)", "-b", name)
    return sandbox.top[name]
  }

  func tasksEverywhere() throws -> [TaskJSON] { try json([TaskJSON].self, "list", "--all", "--all-branches") }

  /// The numbers of the tasks that `next` offers.
  func offered() throws -> [Int?] { try json([TaskJSON].self, "next", "--limit", "100").map(\.displayId) }

  func claimNext() throws -> TaskJSON? { try json([TaskJSON].self, "next", "--claim").first }

  /// The refs of the claims in this repository, with where they point.
  func claimRefs() throws -> String { try git("for-each-ref", "refs/transit/leases") }

  func setOnline(_ isOnline: Bool) throws {
    try git("remote", "set-url", "origin", isOnline ? sandbox.origin.path.string : "/nowhere")
  }

  /// The git commands that one command of Transit's runs, each by its first word.
  func gitCommands(of arguments: String...) throws -> [String] { try gitCommands(of: arguments) }

  func gitCommands(of arguments: [String]) throws -> [String] {
    // Whether git's answers about the repository are remembered yet depends on the age of its files.
    try shell("rm -f \"$(git rev-parse --git-dir)\"/transit/opening-*")
    try write("../trace", "")
    try with(["GIT_TRACE": sandbox.root.appending("trace").string]).run(["transit"] + arguments)
    return try read("../trace").matches(of: /built-in: git (\S+)/).map { String($0.1) }
  }
}
