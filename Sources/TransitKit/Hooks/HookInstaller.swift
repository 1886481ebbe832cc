import Git
import Platform

/// Whether a hook runs Transit, and what the user has to do if Transit cannot see to that.
package struct HookStatus: Sendable {
  package enum State: String, Sendable {
    case installed, missing
    /// Transit must not touch the file, so the user has to add `hook.line` to it.
    case manual
  }

  package let hook: Hook
  package let state: State
  /// The file that has Transit's lines, or should get them.
  package let path: FilePath
  /// Why the state is `manual`, or what could undo an installation.
  package var note: String?
}

/// Puts Transit's hooks into a repository and takes them out, without disturbing the hooks that are there.
struct HookInstaller {
  private let folder: HooksFolder
  private let obstacle: String?

  private var files: FileSystem { folder.files }
  private var repository: Repository { folder.repository }
  private var aside: FilePath { repository.commonDirectory.appending(HookScript.asideFolder) }

  init(repository: Repository, files: FileSystem) throws {
    folder = try HooksFolder(of: repository, files: files)
    obstacle = try folder.obstacle()
  }

  func status() throws -> [HookStatus] { try Hook.allCases.map(status) }

  func install() throws -> [HookStatus] {
    guard obstacle == nil else { return try status() }
    try configureLefthook(for: Hook.allCases.filter { try folder.manager(of: $0) == .lefthook })
    for hook in Hook.allCases {
      let status = try status(of: hook)
      if status.state == .missing {
        try add(hook)
      } else if status.path.parent == folder.path, let script = try folder.script(at: status.path), script.hasBlock {
        try write(script.adding(hook), over: script, at: status.path)
      }
    }
    return try status()
  }

  /// Restores each hook file to what it was. Lines that the user added to their own files stay.
  func uninstall() throws -> [HookStatus] {
    guard obstacle == nil else { return try status() }
    for hook in Hook.allCases {
      // pre-commit and lefthook move a hook that they find to these names.
      for suffix in ["", ".legacy", ".old"] { try remove(hook, from: folder.file(of: hook, suffix: suffix)) }
    }
    try configureLefthook(for: [])
    let leftAside = try files.entries(of: aside)
    if try files.exists(aside), leftAside.allSatisfy({ $0.kind == .symbolicLink && Hook(rawValue: $0.name) == nil }) {
      for path in leftAside.map({ aside.appending($0.name) }) + [aside] { try files.remove(path) }
    }
    return try status()
  }

  private func status(of hook: Hook) throws -> HookStatus {
    let path = folder.file(of: hook)
    if let caller = try folder.caller(of: hook) {
      let threat = try folder.manager(of: hook).map {
        "When \($0.rawValue) installs its hooks again it drops Transit's lines, and `transit init` puts them back."
      }
      return HookStatus(hook: hook, state: .installed, path: caller, note: caller == path ? threat : nil)
    }
    let cannotMove = try !folder.isStandard || files.exists(aside.appending(hook.rawValue))
    let reason = try obstacle ?? (cannotMove && !isFree(path, for: hook) ? "A hook there is not a shell script." : nil)
    return HookStatus(
      hook: hook, state: reason == nil ? .missing : .manual, path: folder.usersFile(of: hook), note: reason)
  }

  /// Whether the block can go at `path`: it is empty, Transit's own, or a shell script.
  ///
  /// A link may lead to a tracked file, and a script that is not executable has been switched off.
  private func isFree(_ path: FilePath, for hook: Hook) throws -> Bool {
    guard let status = try files.status(of: path) else { return true }
    guard let script = try folder.script(at: path) else { return false }
    return (script.isShell && status.isExecutable) || (script.hasBlock && script.isOnlyFrame(of: hook))
  }

  private func add(_ hook: Hook) throws {
    let legacy = folder.file(of: hook, suffix: ".legacy")
    let path = try folder.manager(of: hook) == .preCommit && isFree(legacy, for: hook) ? legacy : folder.file(of: hook)
    guard try isFree(path, for: hook) else { return try setAsideAndChain(hook) }
    if let script = try folder.script(at: path) {
      let permissions = try files.status(of: path).map { $0.permissions | 0o100 }
      return try files.replace(path, with: script.adding(hook).bytes, permissions: permissions)
    }
    try files.createFolder(folder.path)
    try hideFromGit(path)
    let isChained = try folder.isStandard && files.exists(aside.appending(hook.rawValue))
    try files.replace(path, with: isChained ? HookScript.chaining(hook).bytes : hook.script, permissions: 0o755)
  }

  /// The other hook keeps its name and its depth below the root, and finds its neighbours through links.
  private func setAsideAndChain(_ hook: Hook) throws {
    let (path, earlier) = (folder.file(of: hook), aside.appending(hook.rawValue))
    try files.createFolder(aside)
    for name in try files.entries(of: folder.path).map(\.name)
    where Hook(rawValue: name) == nil && !name.hasSuffix(".sample") {
      if try !files.exists(aside.appending(name)) {
        try files.createLink(at: aside.appending(name), to: FilePath("../hooks").appending(name))
      }
    }
    try files.move(path, to: earlier)
    do {
      try files.replace(path, with: HookScript.chaining(hook).bytes, permissions: 0o755)
    } catch {
      try? files.move(earlier, to: path)
      throw error
    }
  }

  private func remove(_ hook: Hook, from path: FilePath) throws {
    guard let script = try folder.script(at: path), script.hasBlock else { return }
    guard script.isOnlyFrame(of: hook) else { return try write(script.removingBlock, over: script, at: path) }
    let earlier = aside.appending(hook.rawValue)
    if try files.exists(earlier) { try files.move(earlier, to: path) } else { try files.remove(path) }
  }

  /// Lists these hooks in lefthook's local configuration, unless the user has one of their own.
  private func configureLefthook(for hooks: [Hook]) throws {
    let path = folder.lefthookLocalConfig
    let existing = try files.entries(of: repository.root).map(\.name).filter { $0.contains("lefthook-local.") }
    let isOurs =
      try existing == [path.name]
      && folder.script(at: path).map { $0.hasBlock && $0.removingBlock.bytes.isEmpty } == true
    guard try (existing.isEmpty || isOurs) && !repository.tracksAnything(under: path.name) else { return }
    guard !hooks.isEmpty else { return try files.remove(path) }
    try hideFromGit(path)
    try files.replace(path, with: HookScript.lefthookConfig(for: hooks).bytes)
  }

  /// A new file in the work tree is not the user's, so `git add` must not pick it up.
  private func hideFromGit(_ path: FilePath) throws {
    guard !path.isInside(repository.commonDirectory.resolved), let relative = path.relative(to: repository.root) else {
      return
    }
    try repository.exclude("/" + relative.string)
  }

  private func write(_ new: HookScript, over old: HookScript, at path: FilePath) throws {
    guard new.bytes != old.bytes else { return }
    try files.replace(path, with: new.bytes, permissions: files.status(of: path)?.permissions)
  }
}
