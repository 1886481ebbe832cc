import Git
import Platform

/// Sees to it that each hook has one caller, in the hooks folder or in git's configuration.
struct HookInstaller {
  /// Who is to call a hook.
  private enum Caller {
    /// A line or an entry that the user wrote, which leaves Transit nothing to add.
    case user
    case configuration
    case folder
  }

  /// The repository, with the settings that the installer has changed.
  private(set) var repository: Repository
  private let hookFiles: HookFiles
  private let steps: SetupSteps

  private var folder: HooksFolder { hookFiles.folder }
  private var configured: ConfiguredHooks { ConfiguredHooks(repository: repository) }

  init(repository: Repository, files: FileSystem, steps: SetupSteps) throws {
    self.repository = repository
    self.steps = steps
    hookFiles = try HookFiles(in: HooksFolder(of: repository, files: files), steps: steps)
  }

  func status() throws -> [HookStatus] { try Hook.allCases.map(status) }

  /// A new caller is added before the old one goes, so a failure never leaves a hook without one.
  mutating func install(inConfiguration: Bool) throws {
    var inFolder: [Hook] = []
    var elsewhere: [Hook] = []
    for hook in Hook.allCases {
      let caller = try caller(for: hook, inConfiguration: inConfiguration)
      switch caller {
      case .user: try removeEntry(for: hook)
      case .configuration: try addEntry(for: hook)
      case .folder: inFolder.append(hook)
      }
      if caller != .folder { elsewhere.append(hook) }
    }
    try hookFiles.install(inFolder)
    try hookFiles.remove(elsewhere)
  }

  /// Restores each hook file to what it was. Lines and entries that the user added stay.
  mutating func uninstall() throws {
    for hook in Hook.allCases { try removeEntry(for: hook) }
    try hookFiles.install([])
    try hookFiles.remove(Hook.allCases)
  }

  private func caller(for hook: Hook, inConfiguration: Bool) throws -> Caller {
    if try hookFiles.hasUsersLine(for: hook) || configured.usersCaller(of: hook) != nil { return .user }
    let suitsConfiguration =
      try inConfiguration || configured.hasOwnEntry(for: hook) || hookFiles.wouldBeOverwritten(hook)
    return try suitsConfiguration && configured.areSupported() ? .configuration : .folder
  }

  private func status(of hook: Hook) throws -> HookStatus {
    var status = try hookFiles.status(of: hook)
    if status.state == .installed {
      if let name = try configured.usersCaller(of: hook) {
        status.note =
          "git's hook.\(name) runs Transit's \(hook.rawValue) hook too. "
          + "Remove one of the two; `transit hooks install` removes what Transit added."
      }
      return status
    }
    if let name = try configured.callers(of: hook).first {
      return HookStatus(hook: hook, state: .installed, path: try configured.file(of: name))
    }
    if try configured.isSwitchedOff(hook) {
      let name = ConfiguredHooks.ownName(of: hook)
      let note = "git's hook.\(name).enabled or hook.\(hook.rawValue).enabled is false. Unset it to run the hook."
      return HookStatus(hook: hook, state: .missing, path: try configured.file(of: name), note: note)
    }
    if status.state == .manual, let reason = status.note, try configured.areSupported() {
      status.note = "\(reason) `transit hooks install --config` does without it."
    }
    return status
  }

  /// git refuses to run any hook while an entry has an event and no command, so the command comes first and goes last.
  private mutating func addEntry(for hook: Hook) throws {
    let name = ConfiguredHooks.ownName(of: hook)
    try steps.configure(ConfiguredHooks.commandKey(of: name), hook.configuredCommand, in: &repository)
    try steps.configure(ConfiguredHooks.eventKey(of: name), hook.rawValue, in: &repository)
  }

  private mutating func removeEntry(for hook: Hook) throws {
    guard configured.hasOwnEntry(for: hook) else { return }
    let name = ConfiguredHooks.ownName(of: hook)
    try steps.configure(ConfiguredHooks.eventKey(of: name), nil, in: &repository)
    try steps.configure(ConfiguredHooks.commandKey(of: name), nil, in: &repository)
  }
}
