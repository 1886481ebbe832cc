import Foundation
import Platform
import Synchronization

/// A temporary folder with a home of its own, in which git and Transit know nothing of the real user.
package final class Sandbox: Sendable {
  package let root: FilePath
  package let environment: Environment

  /// The `transit` that was built with these tests, unless `TRANSIT_TEST_EXECUTABLE` names another.
  package static let executable: FilePath = {
    let bundle = Bundle(for: Sandbox.self).bundleURL
    let folder = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    return FilePath(Environment.current["TRANSIT_TEST_EXECUTABLE"] ?? folder.path + "/transit")
  }()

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
    // The timeout is long so that a busy machine cannot turn a claim into a provisional task.
    let config = """
      [user]\nname = Tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n[transit]\ntimeout = 120
      [gc]\nauto = 0\n[maintenance]\nauto = false\n[protocol "file"]\nallow = always\n
      """
    try files.write(Array(config.utf8), to: root / "home/.gitconfig")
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

  /// Two clones of `origin`, both set up, that share these tasks.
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

/// Runs `body` for each index on a thread of its own, all at once, and returns the results in order.
package func inParallel<Value: Sendable>(_ count: Int, _ body: @escaping @Sendable (Int) throws -> Value) throws
  -> [Value]
{
  let results = Mutex([Int: Result<Value, any Error>]())
  let group = DispatchGroup()
  for index in 0..<count {
    group.enter()
    Thread.detachNewThread {
      let result = Result { try body(index) }
      results.withLock { $0[index] = result }
      group.leave()
    }
  }
  group.wait()
  return try results.withLock { $0 }.sorted { $0.key < $1.key }.map { try $0.value.get() }
}

/// What the machine has, for tests that say so and skip when it does not.
package enum Machine {
  package static func has(_ program: String) -> Bool { Environment.current.locate(program) != nil }

  package static let gitHasReftable = (try? Sandbox().repository(options: ["--ref-format=reftable"])) != nil

  /// Whether `script` is util-linux's, which these tests use to give a command a terminal.
  package static let hasScript =
    (try? Subprocess(["script", "--version"], environment: .current).run().succeeded) == true
}
