import Platform
import UnicodeText

/// A linked work tree that lies inside the git directory, where `git clean` cannot reach it.
///
/// It is locked, so git never prunes it, and it is found from the git directory, so it moves with the clone. No hook runs
/// for what is done in it: a repository's hooks expect its code.
package struct InnerWorkTree: Sendable {
  package let folder: FilePath
  private let host: Repository
  private let files: FileSystem

  private static let lockReason = "Transit keeps the tasks here"

  /// - Parameter host: Any work tree of the clone.
  package init(at folder: FilePath, of host: Repository) {
    self.folder = folder
    self.host = host
    files = FileSystem().with(host.sharing)
  }

  private var gitFile: FilePath { folder / ".git" }
  private var recordsFolder: FilePath { host.commonDirectory / "worktrees" }

  /// Starts no process. Nil if the work tree is not there, or git has no record of it.
  package func open() throws -> Repository? {
    guard let line = try files.readText(gitFile)?.trimmed else { return nil }
    let gitDirectory = recordsFolder.appending(FilePath(line).name)
    guard let recorded = try files.readText(gitDirectory / "gitdir")?.trimmed else { return nil }
    // After a move, git's record still names the old place. Only git's own listing suffers if it cannot be mended.
    if gitDirectory.appending(recorded).resolved != gitFile.resolved { try? connect(to: gitDirectory) }

    var environment = Repository.unanchored(host.environment)
    environment["GIT_DIR"] = gitDirectory.string
    environment["GIT_WORK_TREE"] = folder.string
    let location = Repository.Location(root: folder, gitDirectory: gitDirectory, commonDirectory: host.commonDirectory)
    var repository = Repository(at: location, configuration: host.configuration, environment: environment)
    repository.runsHooks = false
    repository.folderForRemotes = host.mainWorkTree
    return repository
  }

  /// Checks a branch out. Whatever is in the folder is removed first.
  package func create(on branch: String) throws -> Repository {
    try remove()
    var creator = host
    creator.environment = Repository.unanchored(host.environment)
    creator.runsHooks = false
    let options = ["--quiet", "--no-checkout", "--lock", "--reason", Self.lockReason]
    try creator.run(["-c", "core.sparseCheckout=false", "worktree", "add"] + options + [folder.string, branch])
    guard let repository = try open() else {
      throw GitError(operation: "git worktree add", message: "It left no work tree at \(folder).")
    }
    // git copies the host's own settings, which are about the code.
    try files.remove(repository.gitDirectory / "config.worktree")
    try connect(to: repository.gitDirectory)
    try repository.run(["read-tree", "--reset", "-u", "HEAD"])
    return repository
  }

  /// Removes the folder and git's record of it, in whatever state a killed process has left them. The branch stays.
  package func remove() throws {
    for entry in try files.entries(of: recordsFolder) where entry.kind == .folder {
      let record = recordsFolder.appending(entry.name)
      let isOwn = try files.readText(record / "locked")?.trimmed == Self.lockReason || namesThisFolder(record)
      guard isOwn else { continue }
      // Without this file git no longer counts the record, and with the lock it is still known for what it is.
      try files.remove(record / "gitdir")
      try files.removeAll(at: record)
    }
    try files.removeAll(at: folder)
  }

  private func namesThisFolder(_ record: FilePath) throws -> Bool {
    guard let recorded = try files.readText(record / "gitdir")?.trimmed else { return false }
    return record.appending(recorded).resolved == gitFile.resolved
  }

  /// Makes the work tree and its record name each other. Only the first may use a relative path in git 2.39.
  private func connect(to gitDirectory: FilePath) throws {
    let relative = gitDirectory.path(from: folder)
    try files.replace(gitFile, with: Array("gitdir: \(relative)\n".utf8))
    try files.replace(gitDirectory / "gitdir", with: Array("\(gitFile)\n".utf8))
  }
}
