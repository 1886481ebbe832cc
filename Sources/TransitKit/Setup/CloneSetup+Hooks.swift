import Git
import Platform
import TransitStore

/// Installing and removing the hooks of the repository that the user is working in.
extension CloneSetup {
  /// False where the user has asked for no hooks.
  var wantsHooks: Bool { working.configuration[Settings.wantsHooksKey].flatMap(Configuration.boolean) != false }

  package func hookStatus() throws -> [HookStatus] {
    try HookInstaller(repository: working, files: workingFiles, steps: SetupSteps()).status()
  }

  /// - Parameter inConfiguration: Puts the hooks in git's configuration, whether or not the hooks folder would do.
  package mutating func installHooks(inConfiguration: Bool = false) throws -> [HookStatus] {
    if inConfiguration, try !ConfiguredHooks(repository: working).areSupported() {
      throw TransitError(
        .gitFailed, "This git does not run hooks from its configuration.",
        fix: "Upgrade to git 2.54 or later, or leave out --config.")
    }
    return try SetupSteps.reportingFailure { try installHooks(inConfiguration: inConfiguration, steps: $0) }
  }

  mutating func installHooks(inConfiguration: Bool = false, steps: SetupSteps) throws -> [HookStatus] {
    try steps.configure(Settings.executableKey, CurrentProcess.executable.string, in: &repositories.working)
    try steps.configure(Settings.wantsHooksKey, nil, in: &repositories.working)
    return try changeHooks(steps: steps) { try $0.install(inConfiguration: inConfiguration) }
  }

  package mutating func uninstallHooks() throws -> [HookStatus] {
    try SetupSteps.reportingFailure { steps in
      try steps.configure(Settings.wantsHooksKey, "false", in: &repositories.working)
      return try changeHooks(steps: steps) { try $0.uninstall() }
    }
  }

  /// Notes that hooks are not wanted, unless some are installed.
  mutating func doWithoutHooks(steps: SetupSteps) throws {
    guard try !hookStatus().contains(where: { $0.state == .installed }) else { return }
    try steps.configure(Settings.wantsHooksKey, "false", in: &repositories.working)
  }

  /// Whether the hook runs by some other way than the entry that Transit puts in git's configuration.
  ///
  /// That entry then does nothing, so a line that someone adds to a script later cannot make the hook run twice.
  package func hasOtherCaller(of hook: Hook) throws -> Bool {
    if try HooksFolder(of: working, files: workingFiles).caller(of: hook) != nil { return true }
    return try ConfiguredHooks(repository: working).usersCaller(of: hook) != nil
  }

  /// Whether a commit closes tasks. Every command asks, so this starts no git process that it can spare.
  func runsAfterCommit() throws -> Bool {
    let cache = Store.localFolder(in: working.gitDirectory) / "configured-hooks"
    let configured = ConfiguredHooks(repository: working)
    if try configured.haveCaller(of: .postCommit, cachedAt: cache, files: workingFiles) { return true }
    return try HooksFolder(of: working, files: workingFiles).caller(of: .postCommit) != nil
  }

  private var working: Repository { repositories.working }
  private var workingFiles: FileSystem { context.files.with(working.sharing) }

  private mutating func changeHooks(steps: SetupSteps, _ change: (inout HookInstaller) throws -> Void) throws
    -> [HookStatus]
  {
    var installer = try HookInstaller(repository: working, files: workingFiles, steps: steps)
    try change(&installer)
    repositories.working = installer.repository
    return try installer.status()
  }
}
