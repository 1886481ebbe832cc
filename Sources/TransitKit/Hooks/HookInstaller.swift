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
  private let repository: Repository
  private let files: FileSystem
  private let folder: FilePath

  init(repository: Repository, files: FileSystem) throws {
    self.repository = repository
    self.files = files
    folder = try repository.hooksFolder().resolved
  }

  func status() throws -> [HookStatus] {
    let obstacle = try obstacle()
    return try Hook.allCases.map { try status(of: $0, obstacle: obstacle) }
  }

  func install() throws -> [HookStatus] {
    let obstacle = try obstacle()
    return try Hook.allCases.map { hook in
      let before = try status(of: hook, obstacle: obstacle)
      if before.state == .missing {
        try add(hook)
      } else if obstacle == nil, let script = try script(at: before.path), script.hasBlock {
        try write(script.adding(hook), over: script, at: before.path)
      }
      return try status(of: hook, obstacle: obstacle)
    }
  }

  /// Restores each hook file to what it was. Lines that the user added to their own files stay.
  func uninstall() throws -> [HookStatus] {
    if try obstacle() == nil {
      for hook in Hook.allCases {
        // pre-commit and lefthook move a hook that they find to these names.
        for suffix in ["", ".legacy", ".old"] { try remove(hook, from: folder.appending(hook.rawValue + suffix)) }
      }
      try removeAsideFolderIfUnused()
    }
    return try status()
  }

  // MARK: Looking

  private var aside: FilePath { repository.commonDirectory.appending(HookScript.asideFolder) }
  private var isStandardFolder: Bool { folder == repository.commonDirectory.resolved / "hooks" }
  /// husky regenerates `.husky/_`, and its scripts there run the user's own in `.husky`.
  private var isHusky: Bool { folder.name == "_" && folder.parent.name == ".husky" }

  /// Why nothing in the hooks folder may be changed, if that is so.
  private func obstacle() throws -> String? {
    if folder.isInside(repository.commonDirectory.resolved) { return nil }
    guard let relative = folder.relative(to: repository.root) else {
      return "The hooks folder is outside this repository, so others may share it."
    }
    if repository.configuration.localValue(of: "core.hooksPath") == nil,
      repository.configuration["core.hooksPath"]?.hasPrefix("/") == true
    {
      return "The hooks folder is shared with your other repositories."
    }
    return try repository.run(["ls-files", "-z", "--", ":(literal)\(relative)"]).output.isEmpty
      ? nil : "The hooks folder is tracked by git."
  }

  private func status(of hook: Hook, obstacle: String?) throws -> HookStatus {
    let path = folder.appending(hook.rawValue)
    let own = try script(at: path.resolved)
    var callers = try files.status(of: path.resolved)?.isExecutable == true ? [path.resolved] : []
    if isHusky { callers.append(folder.parent.appending(hook.rawValue)) }
    if own?.mentions("pre-commit.com") == true { callers.append(folder.appending(hook.rawValue + ".legacy")) }
    if own?.mentions("lefthook") == true {
      callers += ["lefthook-local.yml", "lefthook.yml"].map(repository.root.appending)
    }
    if let caller = try callers.first(where: {
      try script(at: $0).map { $0.hasBlock || $0.mentions("transit hook \(hook.rawValue)") } == true
    }) {
      return HookStatus(hook: hook, state: .installed, path: caller, note: caller == path ? threat(to: own) : nil)
    }
    let needsMoving = try files.exists(path) && !canTakeBlock(path)
    let cannotMove = try needsMoving && (!isStandardFolder || files.exists(aside.appending(hook.rawValue)))
    guard let reason = obstacle ?? (cannotMove ? "The hook that is there is not a shell script." : nil) else {
      return HookStatus(hook: hook, state: .missing, path: path)
    }
    return HookStatus(
      hook: hook, state: .manual, path: isHusky ? folder.parent.appending(hook.rawValue) : path, note: reason)
  }

  /// Which hook manager will write over the file, if any.
  private func threat(to script: HookScript?) -> String? {
    let manager =
      isHusky
      ? "husky"
      : script?.mentions("lefthook") == true
        ? "lefthook" : script?.mentions("pre-commit.com") == true ? "pre-commit" : nil
    return manager.map {
      "When \($0) installs its hooks again it drops Transit's lines; `transit init` puts them back."
    }
  }

  private func script(at path: FilePath) throws -> HookScript? {
    guard case .bytes(let bytes, _) = try files.contents(of: path, limit: 1 << 20) else { return nil }
    return HookScript(bytes: bytes)
  }

  /// A link may lead to a tracked file, and a hook that is not executable has been switched off.
  private func canTakeBlock(_ path: FilePath) throws -> Bool {
    guard let script = try script(at: path) else { return false }
    return try script.isShell && files.status(of: path)?.isExecutable == true
  }

  // MARK: Changing

  private func add(_ hook: Hook) throws {
    let path = folder.appending(hook.rawValue)
    try files.createFolder(folder)
    if try canTakeBlock(path), let script = try script(at: path) {
      return try write(script.adding(hook), over: script, at: path)
    }
    guard try files.exists(path), try script(at: path)?.isOnlyFrame(of: hook) != true else {
      // A new file in the work tree is not the user's, so `git add` must not pick it up.
      if !folder.isInside(repository.commonDirectory.resolved), !isHusky,
        let relative = path.relative(to: repository.root)
      {
        try repository.exclude("/" + relative.string)
      }
      let isChained = try isStandardFolder && files.exists(aside.appending(hook.rawValue))
      return try files.replace(
        path, with: isChained ? HookScript.chaining(hook).bytes : hook.script, permissions: 0o755)
    }
    // The other hook keeps its name and its depth below the root, and finds its neighbours through links.
    try files.createFolder(aside)
    for entry in try files.entries(of: folder)
    where Hook(rawValue: entry.name) == nil && !entry.name.hasSuffix(".sample") {
      let link = aside.appending(entry.name)
      if try !files.exists(link) { try files.createLink(at: link, to: FilePath("../hooks").appending(entry.name)) }
    }
    try files.move(path, to: aside.appending(hook.rawValue))
    do {
      try files.replace(path, with: HookScript.chaining(hook).bytes, permissions: 0o755)
    } catch {
      try? files.move(aside.appending(hook.rawValue), to: path)
      throw error
    }
  }

  private func remove(_ hook: Hook, from path: FilePath) throws {
    guard let script = try script(at: path), script.hasBlock else { return }
    guard script.isOnlyFrame(of: hook) else { return try write(script.removingBlock, over: script, at: path) }
    let earlier = aside.appending(hook.rawValue)
    if try files.exists(earlier) { try files.move(earlier, to: path) } else { try files.remove(path) }
  }

  private func removeAsideFolderIfUnused() throws {
    let entries = try files.entries(of: aside)
    guard try files.exists(aside), entries.allSatisfy({ $0.kind == .symbolicLink && Hook(rawValue: $0.name) == nil })
    else { return }
    for entry in entries { try files.remove(aside.appending(entry.name)) }
    try files.remove(aside)
  }

  private func write(_ new: HookScript, over old: HookScript, at path: FilePath) throws {
    guard new.bytes != old.bytes else { return }
    try files.replace(path, with: new.bytes, permissions: files.status(of: path)?.permissions)
  }
}
