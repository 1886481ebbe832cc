import Git
import Platform
import TransitStore

/// Installing and removing the hooks of the repository that the user is working in.
extension Tracker {
  package func hookStatus() throws -> [HookStatus] {
    try HookInstaller(repository: workingRepository, files: workingFiles, steps: SetupSteps()).status()
  }

  /// - Parameter inConfiguration: Puts the hooks in git's configuration, whether or not the hooks folder would do.
  package mutating func installHooks(inConfiguration: Bool = false) throws -> [HookStatus] {
    if inConfiguration, try !ConfiguredHooks(repository: workingRepository).areSupported() {
      throw TransitError(
        .gitFailed, "This git does not run hooks from its configuration.",
        fix: "Upgrade to git 2.54 or later, or leave out --config.")
    }
    return try SetupSteps.reportingFailure { try installHooks(inConfiguration: inConfiguration, steps: $0) }
  }

  mutating func installHooks(inConfiguration: Bool = false, steps: SetupSteps) throws -> [HookStatus] {
    try steps.configure(Self.executableKey, CurrentProcess.executable.string, in: &workingRepository)
    try steps.configure(Self.wantsHooksKey, nil, in: &workingRepository)
    var installer = try HookInstaller(repository: workingRepository, files: workingFiles, steps: steps)
    try installer.install(inConfiguration: inConfiguration)
    workingRepository = installer.repository
    return try installer.status()
  }

  package mutating func uninstallHooks() throws -> [HookStatus] {
    try SetupSteps.reportingFailure { steps in
      try steps.configure(Self.wantsHooksKey, "false", in: &workingRepository)
      var installer = try HookInstaller(repository: workingRepository, files: workingFiles, steps: steps)
      try installer.uninstall()
      workingRepository = installer.repository
      return try installer.status()
    }
  }

  /// Whether the hook runs by some other way than the entry that Transit puts in git's configuration.
  ///
  /// That entry then does nothing, so a line that someone adds to a script later cannot make the hook run twice.
  package func hasOtherCaller(of hook: Hook) throws -> Bool {
    if try HooksFolder(of: workingRepository, files: workingFiles).caller(of: hook) != nil { return true }
    return try ConfiguredHooks(repository: workingRepository).usersCaller(of: hook) != nil
  }

  /// Whether a commit closes tasks. Every command asks, so this starts no git process that it can spare.
  func runsAfterCommit() throws -> Bool {
    let cache = Store.localFolder(in: workingRepository.gitDirectory) / "configured-hooks"
    if try ConfiguredHooks(repository: workingRepository).run(.postCommit, cachedAt: cache, files: workingFiles) {
      return true
    }
    return try HooksFolder(of: workingRepository, files: workingFiles).caller(of: .postCommit) != nil
  }

  private var workingFiles: FileSystem { context.files.with(workingRepository.sharing) }
}
