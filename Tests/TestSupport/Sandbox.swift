import Foundation
import Platform

/// A temporary folder with a home of its own, in which git and Transit know nothing of the real user.
package final class Sandbox: Sendable {
  package let root: FilePath
  package let environment: Environment

  /// The folder of the programs that were built with these tests.
  package static let builtProducts: FilePath = {
    let bundle = Bundle(for: Sandbox.self).bundleURL
    let folder = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    return FilePath(folder.path)
  }()

  /// The `transit` that was built with these tests, unless `TRANSIT_TEST_EXECUTABLE` names another.
  package static let executable =
    Environment.current["TRANSIT_TEST_EXECUTABLE"].map { FilePath($0) } ?? builtProducts / "transit"

  /// The timeout is long, so that a busy machine cannot leave a task without its number.
  private static let gitConfiguration = """
    [user]
    name = Tester
    email = tester@example.com
    [init]
    defaultBranch = main
    [transit]
    timeout = \(HangGuard.limit.components.seconds)
    [gc]
    auto = 0
    [maintenance]
    auto = false
    [protocol "file"]
    allow = always

    """

  package init() throws {
    root = FilePath(NSTemporaryDirectory()).resolved.appending("transit-test-\(UUID().uuidString.prefix(8))")
    let files = FileSystem()
    for folder in ["home", "bin"] { try files.createFolder(root.appending(folder)) }
    try files.createLink(at: root / "bin/transit", to: Self.executable)
    environment = Environment([
      "HOME": "\(root)/home", "XDG_CONFIG_HOME": "\(root)/home/.config", "GIT_CONFIG_NOSYSTEM": "1",
      "GIT_CEILING_DIRECTORIES": root.string, "TZ": "UTC", "LC_ALL": "C", "GIT_EDITOR": "true",
      "PATH": "\(root)/bin:\(Environment.current["PATH"] ?? "/usr/bin:/bin")",
    ])
    try files.write(Array(Self.gitConfiguration.utf8), to: root / "home/.gitconfig")
  }

  deinit { try? FileManager.default.removeItem(atPath: root.string) }

  package var top: Folder { Folder(sandbox: self, path: root) }

  /// A new, empty repository.
  package func repository(_ name: String = "repo", options: [String] = []) throws -> Folder {
    try top.git(["init", "--quiet"] + options + [name])
    return top[name]
  }

  /// A repository with a tracker, the project Web, and these tasks, all committed.
  package func tracker(_ name: String = "repo", tasks: [String] = [], options: [String] = []) throws -> Folder {
    let repo = try repository(name, options: options)
    try repo.transit("init", "--project", "Web")
    for task in tasks { try repo.transit("add", task) }
    try repo.write("code.txt", "one\n")
    try repo.commitAll("Start")
    return repo
  }

  /// The bare repository that `team` pushes to.
  package var origin: Folder { top["origin.git"] }

  /// Two clones of `origin`, in the folders `a` and `b`. Both are set up, and they share these tasks.
  package func team(tasks: [String] = [], options: [String] = []) throws -> (Folder, Folder) {
    _ = try repository("origin.git", options: ["--bare"] + options)
    let first = try repository("a", options: options)
    try first.git("remote", "add", "origin", origin.path.string)
    _ = try tracker("a", tasks: tasks, options: options)
    try first.git("push", "--quiet", "-u", "origin", "main")
    return (first, try clone("b"))
  }

  package func clone(_ name: String, options: [String] = [], setUp: Bool = true) throws -> Folder {
    try top.git(["clone", "--quiet"] + options + ["file://\(origin.path)", name])
    if setUp { try top[name].transit("init") }
    return top[name]
  }
}
