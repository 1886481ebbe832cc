import Git
import Platform

/// Puts Transit's lines into the hooks folder and takes them out, without disturbing the hooks that are there.
///
/// A folder that is tracked or shared is never changed.
struct HookFiles {
  let folder: HooksFolder
  private let obstacle: String?
  private let steps: SetupSteps

  private var files: FileSystem { folder.files }
  private var repository: Repository { folder.repository }
  /// The folder that takes hooks which are not shell scripts.
  private var aside: FilePath { repository.commonDirectory.appending(HookScript.asideFolder) }

  init(in folder: HooksFolder, steps: SetupSteps) throws {
    self.folder = folder
    self.steps = steps
    obstacle = try folder.obstacle()
  }

  func status(of hook: Hook) throws -> HookStatus {
    let path = folder.file(of: hook)
    if let caller = try folder.caller(of: hook) {
      let threat = try folder.manager(of: hook).map {
        "When \($0.rawValue) installs its hooks again it drops Transit's lines, and `transit init` puts them back."
      }
      return HookStatus(hook: hook, state: .installed, path: caller, note: caller == path ? threat : nil)
    }
    let reason = try obstacle ?? obstacle(inFileOf: hook)
    return HookStatus(
      hook: hook, state: reason == nil ? .missing : .manual, path: folder.usersFile(of: hook), note: reason)
  }

  /// Whether the hook is called by something other than a block of Transit's that it may take out.
  func hasUsersLine(for hook: Hook) throws -> Bool {
    try folder.callers(of: hook).contains { path in
      try obstacle != nil || folder.script(at: path)?.removingBlock.calls(hook) == true
    }
  }

  /// Whether the only place for the block is a file that a hook manager writes anew at its next install.
  func wouldBeOverwritten(_ hook: Hook) throws -> Bool {
    guard obstacle == nil else { return false }
    switch try folder.manager(of: hook) {
    case .husky: return true
    case .lefthook: return try !mayWriteLefthookConfig()
    case .preCommit, nil: return false
    }
  }

  /// Makes the folder call these hooks. They become the only ones in the lefthook configuration that Transit writes.
  func install(_ hooks: [Hook]) throws {
    guard obstacle == nil else { return }
    try configureLefthook(for: hooks.filter { try folder.manager(of: $0) == .lefthook })
    for hook in hooks {
      let status = try status(of: hook)
      if status.state == .missing {
        try add(hook)
      } else if status.path.parent == folder.path, let script = try folder.script(at: status.path), script.hasBlock {
        try write(script.adding(hook), over: script, at: status.path)
      }
    }
  }

  /// Restores the files of these hooks to what they were.
  func remove(_ hooks: [Hook]) throws {
    guard obstacle == nil, !hooks.isEmpty else { return }
    for hook in hooks {
      // pre-commit and lefthook move a hook that they find to these names.
      for suffix in ["", ".legacy", ".old"] { try remove(hook, from: folder.file(of: hook, suffix: suffix)) }
    }
    let leftAside = try files.entries(of: aside)
    if try files.exists(aside), leftAside.allSatisfy({ $0.kind == .symbolicLink && Hook(rawValue: $0.name) == nil }) {
      for path in leftAside.map({ aside.appending($0.name) }) + [aside] { try delete(path) }
    }
  }

  /// A hook that cannot take the block has to be set aside, which is possible only once and only in git's own folder.
  private func obstacle(inFileOf hook: Hook) throws -> String? {
    let canBeSetAside = try folder.isStandard && !files.exists(aside.appending(hook.rawValue))
    guard !canBeSetAside, try !isFree(folder.file(of: hook), for: hook) else { return nil }
    return "A hook there is not a shell script."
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
      let ownerMayExecute = 0o100
      let permissions = try files.status(of: path).map { $0.permissions | ownerMayExecute }
      try files.replace(path, with: script.adding(hook).bytes, permissions: permissions)
      return steps.record("changed \(path)")
    }
    // A folder that is there keeps its permissions, which may be meant to keep other users from adding hooks.
    if try !files.exists(folder.path) { try files.createFolder(folder.path) }
    try hideFromGit(path)
    let isChained = try folder.isStandard && files.exists(aside.appending(hook.rawValue))
    try files.replace(path, withProgram: isChained ? HookScript.chaining(hook).bytes : hook.script)
    steps.record("wrote \(path)")
  }

  /// The other hook keeps its name and its depth below the root, and finds its neighbours through links.
  private func setAsideAndChain(_ hook: Hook) throws {
    let path = folder.file(of: hook)
    let earlier = aside.appending(hook.rawValue)
    try prepareAside()
    try files.move(path, to: earlier)
    do {
      try files.replace(path, withProgram: HookScript.chaining(hook).bytes)
    } catch let failure {
      do {
        try files.move(earlier, to: path)
      } catch {
        steps.record(
          "moved \(path) to \(earlier), where git does not run it (moving it back failed: \(error.reason))")
      }
      throw failure
    }
    steps.record("wrote \(path), which runs your hook from \(earlier)")
  }

  private func prepareAside() throws {
    if try !files.exists(aside) {
      try files.createFolder(aside)
      steps.record("created \(aside)")
    }
    let neighbours = try files.entries(of: folder.path).map(\.name)
    for name in neighbours where Hook(rawValue: name) == nil && !name.hasSuffix(".sample") {
      let link = aside.appending(name)
      guard try !files.exists(link) else { continue }
      try files.createLink(at: link, to: FilePath("../hooks").appending(name))
      steps.record("created \(link)")
    }
  }

  private func remove(_ hook: Hook, from path: FilePath) throws {
    guard let script = try folder.script(at: path), script.hasBlock else { return }
    guard script.isOnlyFrame(of: hook) else { return try write(script.removingBlock, over: script, at: path) }
    let earlier = aside.appending(hook.rawValue)
    guard try files.exists(earlier) else { return try delete(path) }
    try files.move(earlier, to: path)
    steps.record("moved \(earlier) back to \(path)")
  }

  /// Whether lefthook's local configuration is Transit's, or there is none.
  private func mayWriteLefthookConfig() throws -> Bool {
    let path = folder.lefthookLocalConfig
    let existing = try files.entries(of: repository.root).map(\.name).filter { $0.contains("lefthook-local.") }
    if !existing.isEmpty {
      guard existing == [path.name], let script = try folder.script(at: path) else { return false }
      guard script.hasBlock, script.removingBlock.bytes.isEmpty else { return false }
    }
    return try !repository.tracksAnything(under: path.name)
  }

  /// Lists these hooks in lefthook's local configuration, unless the user has one of their own.
  private func configureLefthook(for hooks: [Hook]) throws {
    guard try mayWriteLefthookConfig() else { return }
    let path = folder.lefthookLocalConfig
    guard !hooks.isEmpty else { return try delete(path) }
    try hideFromGit(path)
    let contents = HookScript.lefthookConfig(for: hooks).bytes
    guard try files.read(path) != contents else { return }
    try files.replace(path, with: contents)
    steps.record("wrote \(path)")
  }

  /// A new file in the work tree is not the user's, so `git add` must not pick it up.
  private func hideFromGit(_ path: FilePath) throws {
    guard !path.isInside(repository.commonDirectory.resolved), let relative = path.relative(to: repository.root) else {
      return
    }
    let list = (repository.commonDirectory / "info/exclude").resolved
    let before = try files.read(list)
    try repository.exclude("/" + relative.string)
    if try files.read(list) != before { steps.record("added \(relative) to \(list)") }
  }

  private func write(_ new: HookScript, over old: HookScript, at path: FilePath) throws {
    guard new.bytes != old.bytes else { return }
    try files.replace(path, with: new.bytes, permissions: files.status(of: path)?.permissions)
    steps.record("changed \(path)")
  }

  private func delete(_ path: FilePath) throws {
    guard try files.exists(path) else { return }
    try files.remove(path)
    steps.record("removed \(path)")
  }
}
