import Git
import Platform
import TransitStore

/// What a clone needs besides its tasks: the files that every tracker has, the merge driver, and the hooks.
package struct CloneSetup {
  /// With the settings as this has changed them.
  var repositories: Repositories
  let store: Store
  let context: Context

  /// Whether `init` has been run in this clone, and no hook manager has since written over the hook that closes tasks.
  package func isComplete() throws -> Bool {
    guard MergeDriver.isConfigured(in: repositories.tracker) else { return false }
    // With the global setting the user's own repository has nothing to set up.
    guard wantsHooks, repositories.working.configuration[Settings.executableKey] != nil else { return true }
    return try runsAfterCommit()
  }

  mutating func configureMergeDriver(steps: SetupSteps) throws {
    try steps.configure(Settings.executableKey, CurrentProcess.executable.string, in: &repositories.tracker)
    for (key, value) in MergeDriver.settings { try steps.configure(key, value, in: &repositories.tracker) }
  }

  /// Writes the files that every tracker has. The README is a courtesy, so one that was deleted stays deleted.
  func createMissingFiles(steps: SetupSteps) throws {
    try store.locked {
      if try !store.exists() {
        try context.files.createFolder(store.root.appending(Layout.root))
        steps.record("created \(Layout.root)/")
      }
      // The configuration comes last, because it is the sign that the README was written once.
      if try store.read(Layout.config) == nil {
        try create(Layout.readme, with: PackageResources.tracker_readme_md, steps: steps)
      }
      try create(Layout.attributes, with: Array(MergeDriver.attributes.utf8), steps: steps)
      try create(Layout.config, with: Array(TrackerConfig.template.utf8), steps: steps)
      try store.createFolders(for: [.task, .project])
    }
  }

  /// Without this, a sparse checkout would hide an existing tracker and refuse to add a new one.
  func includeInSparseCheckout(steps: SetupSteps) throws {
    let repository = repositories.tracker
    guard repository.isSparse, try !store.exists() else { return }
    let isCone = repository.configuration.isOn("core.sparseCheckoutCone")
    try repository.run(["sparse-checkout", "add", isCone ? Layout.root : "/\(Layout.root)/"])
    steps.record("added \(Layout.root)/ to the sparse checkout")
    context.warn("Added \(Layout.root)/ to this sparse checkout.")
  }

  /// Writes a file unless it exists. Call it under the store's lock.
  private func create(_ path: String, with contents: [UInt8], steps: SetupSteps) throws {
    guard try store.read(path) == nil else { return }
    // These files are not in the journal, so there is no record to make or to take back.
    let recordNothing = { () -> () -> Void in {} }
    try store.apply(
      [FileWrite(path: path, expected: nil, contents: contents)], record: recordNothing,
      ignoreTemporaryFiles: repositories.tracker.ignoreTemporaryFiles)
    steps.record("wrote \(path)")
  }
}
