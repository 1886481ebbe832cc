import Git
import Platform
import TransitStore
import UnicodeText

/// What `init` or `link` did.
package struct SetupReport: Sendable {
  package let tracker: Tracker
  /// Whether `.transit/` is new.
  package var isNew = false
  /// The project that was asked for, and whether it had to be added.
  package var project: (value: Project, isNew: Bool)?
  /// Empty if hooks were not wanted.
  package var hooks: [HookStatus] = []
  /// The remote whose counter was fetched.
  package var counterRemote: String?
  /// Whether `init` left the tracker without any project to add tasks to.
  package var lacksProjects = false
}

extension Tracker {
  /// Where hooks and the merge driver find Transit if it is not on the PATH, as in many graphical git clients.
  static let executableKey = "transit.executable"
  /// False where the user has asked for no hooks, so that `doctor` does not miss them.
  static let wantsHooksKey = "transit.hooks"

  var hasMergeDriver: Bool { repository.configuration[MergeDriver.key] != nil }

  var wantsHooks: Bool { workingRepository.configuration[Self.wantsHooksKey].flatMap(Configuration.boolean) != false }

  /// Whether `init` has been run in this clone, and no hook manager has since written over the hook that closes tasks.
  package func isSetUp() throws -> Bool {
    guard hasMergeDriver else { return false }
    // With the global setting the user's own repository has nothing to set up.
    guard wantsHooks, workingRepository.configuration[Self.executableKey] != nil else { return true }
    return try runsAfterCommit()
  }

  /// Creates `.transit/` if there is none, and sets up this clone. Safe to repeat. Commits nothing.
  package static func initialize(in context: Context, project name: String?, installsHooks: Bool) throws
    -> SetupReport
  {
    if let name { try TaskEdit.validate(name: name, of: "project") }
    let home = try home(in: context)
    var tracker = try linkedOrOwn(from: home, context: context) ?? Tracker(home, context: context)
    return try SetupSteps.reportingFailure { steps in
      try tracker.includeInSparseCheckout(steps: steps)
      _ = try tracker.store.config()
      let isNew = try !tracker.store.exists()
      try tracker.createMissingFiles(steps: steps)
      try tracker.configureClone(steps: steps)
      let hooks = try installsHooks ? tracker.installHooks(steps: steps) : tracker.doWithoutHooks(steps: steps)

      var report = SetupReport(tracker: tracker, isNew: isNew, hooks: hooks)
      report.project = try name.map { try tracker.findOrAddProject(named: $0, steps: steps) }
      report.lacksProjects = try tracker.loadProjects().all.isEmpty
      report.counterRemote = try tracker.fetchCounter()
      if try tracker.isIgnored() {
        tracker.warn("git ignores \(Layout.root)/, so tasks will not be committed. See `transit doctor`.")
      }
      return report
    }
  }

  /// Notes that hooks are not wanted, unless some are installed. Returns no statuses, since none was touched.
  private mutating func doWithoutHooks(steps: SetupSteps) throws -> [HookStatus] {
    if try !hookStatus().contains(where: { $0.state == .installed }) {
      try steps.configure(Self.wantsHooksKey, "false", in: &workingRepository)
    }
    return []
  }

  private func findOrAddProject(named name: String, steps: SetupSteps) throws -> (value: Project, isNew: Bool) {
    if let existing = try loadProjects().all.first(where: { $0.isNamed(name) }) { return (existing, false) }
    let added = try createProject(ProjectEdit(name: name)).value
    steps.record("added the project \(added.name.quoted)")
    return (added, true)
  }

  /// Returns the remote that the counter came from, if one holds it and could be reached.
  private func fetchCounter() throws -> String? {
    guard case .remote(let remote) = try counter.authority() else { return nil }
    guard let obstacle = try counter.fetch() else { return remote }
    warn("The counter was not fetched; the next claim will do that. \(obstacle)")
    return nil
  }

  // MARK: The clone and the folder

  mutating func configureClone(steps: SetupSteps = SetupSteps()) throws {
    try steps.configure(Self.executableKey, CurrentProcess.executable.string, in: &repository)
    // git refuses to merge with a driver that has a name and no command, so the commands come first.
    let commands = MergeDriver.settings.filter { key, _ in key.hasSuffix(".driver") }
    let others = MergeDriver.settings.filter { key, _ in !key.hasSuffix(".driver") }
    for (key, value) in commands + others { try steps.configure(key, value, in: &repository) }
  }

  /// Writes the files that every tracker has. The README is a courtesy, so one that was deleted stays deleted.
  func createMissingFiles(steps: SetupSteps = SetupSteps()) throws {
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

  /// Writes a file unless it exists. Call it under the store's lock.
  private func create(_ path: String, with contents: [UInt8], steps: SetupSteps) throws {
    guard try store.read(path) == nil else { return }
    let write = FileWrite(path: path, expected: nil, contents: contents)
    try store.apply([write], record: { {} }, ignoreTemporaryFiles: ignoreTemporaryFiles)
    steps.record("wrote \(path)")
  }

  func isIgnored() throws -> Bool {
    try repository.attempt(["check-ignore", "--quiet", "--no-index", "\(Layout.Kind.task.folder)/T-1-task.md"])
      .succeeded
  }

  /// Without this, a sparse checkout would hide an existing tracker and refuse to add a new one.
  private func includeInSparseCheckout(steps: SetupSteps) throws {
    guard repository.isSparse, try !store.exists() else { return }
    let isCone = repository.configuration["core.sparseCheckoutCone"].flatMap(Configuration.boolean) == true
    try repository.run(["sparse-checkout", "add", isCone ? Layout.root : "/\(Layout.root)/"])
    steps.record("added \(Layout.root)/ to the sparse checkout")
    warn("Added \(Layout.root)/ to this sparse checkout.")
  }
}
