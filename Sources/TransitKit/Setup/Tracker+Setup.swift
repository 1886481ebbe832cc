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
    return try HooksFolder(of: workingRepository, files: store.files).caller(of: .postCommit) != nil
  }

  /// Creates `.transit/` if there is none, and sets up this clone. Safe to repeat. Commits nothing.
  package static func initialize(in surroundings: Surroundings, project name: String?, installsHooks: Bool) throws
    -> SetupReport
  {
    if let name { try TaskEdit.validate(name: name, of: "project") }
    let home = try home(in: surroundings)
    var tracker = try linkedOrOwn(from: home, surroundings: surroundings) ?? Tracker(home, surroundings: surroundings)
    try tracker.includeInSparseCheckout()
    _ = try tracker.store.config()
    let isNew = try !tracker.store.exists()
    try tracker.createMissingFiles()
    try tracker.configureClone()
    let hooks = try tracker.setUpHooks(installsHooks)

    var report = SetupReport(tracker: tracker, isNew: isNew, hooks: hooks)
    if let name {
      let existing = try tracker.loadProjects().all.first { $0.isNamed(name) }
      report.project = (try existing ?? tracker.createProject(ProjectEdit(name: name)).value, existing == nil)
    }
    if case .remote(let remote) = try tracker.counter.authority() {
      let obstacle = try tracker.counter.fetch()
      if let obstacle { tracker.warn("The counter was not fetched; the next claim will do that. \(obstacle)") }
      report.counterRemote = obstacle == nil ? remote : nil
    }
    if try tracker.isIgnored() {
      tracker.warn("git ignores \(Layout.root)/, so tasks will not be committed. See `transit doctor`.")
    }
    return report
  }

  /// Makes the enclosing repository use the tracker at `path`, and installs its hooks.
  package static func link(to path: String, project reference: String?, in surroundings: Surroundings) throws
    -> SetupReport
  {
    var home = try home(in: surroundings)
    let target = try linked(
      to: path.hasPrefix("~/") ? path : surroundings.directory.appending(path).string, from: home,
      surroundings: surroundings)
    _ = try target.store.config()
    let project = try reference.map(target.loadProjects().all.find)
    // A link to the repository itself must follow it when it is moved or copied.
    let isOwn = target.repository.root == home.mainWorkTree && home.commonDirectory.parent == home.mainWorkTree
    let link = isOwn ? "." : target.root
    // A project of the tracker that was linked before means nothing in another.
    if project != nil || home.configuration.localValue(of: Setting.tracker.key) != link {
      try home.configure(Setting.project.key, project?.stem)
    }
    try home.configure(Setting.tracker.key, link)
    var tracker = try open(in: surroundings)
    let hooks = try tracker.installHooks()
    return SetupReport(tracker: tracker, project: project.map { ($0, false) }, hooks: hooks)
  }

  /// Removes the enclosing repository's link, and returns where it led.
  package static func unlink(in surroundings: Surroundings) throws -> String? {
    var home = try home(in: surroundings)
    let path = home.configuration.localValue(of: Setting.tracker.key)
    for setting in [Setting.tracker, .project] { try home.configure(setting.key, nil) }
    return path
  }

  // MARK: Hooks

  /// The state of the hooks in the repository that the user is working in.
  package func hookStatus() throws -> [HookStatus] {
    try HookInstaller(repository: workingRepository, files: store.files).status()
  }

  package mutating func installHooks() throws -> [HookStatus] {
    try configureWorkingRepository(Self.executableKey, CurrentProcess.executable.string)
    try configureWorkingRepository(Self.wantsHooksKey, nil)
    return try HookInstaller(repository: workingRepository, files: store.files).install()
  }

  package mutating func uninstallHooks() throws -> [HookStatus] {
    try configureWorkingRepository(Self.wantsHooksKey, "false")
    return try HookInstaller(repository: workingRepository, files: store.files).uninstall()
  }

  private mutating func setUpHooks(_ isWanted: Bool) throws -> [HookStatus] {
    if isWanted { return try installHooks() }
    if try !hookStatus().contains(where: { $0.state == .installed }) {
      try configureWorkingRepository(Self.wantsHooksKey, "false")
    }
    return []
  }

  private mutating func configureWorkingRepository(_ key: String, _ value: String?) throws {
    if codeRepository != nil { try codeRepository?.configure(key, value) } else { try repository.configure(key, value) }
  }

  // MARK: The clone and the folder

  mutating func configureClone() throws {
    for (key, value) in MergeDriver.settings + [(Self.executableKey, CurrentProcess.executable.string)] {
      try repository.configure(key, value)
    }
  }

  /// Writes the files that every tracker has. The README is a courtesy, so one that was deleted stays deleted.
  func createMissingFiles() throws {
    try store.locked {
      var contents = [
        Layout.config: Array(TrackerConfig.template.utf8), Layout.attributes: Array(MergeDriver.attributes.utf8),
      ]
      if try store.read(Layout.config) == nil { contents[Layout.readme] = PackageResources.tracker_readme_md }
      let writes = try contents.filter { try store.read($0.key) == nil }.map {
        FileWrite(path: $0, expected: nil, contents: $1)
      }
      try store.apply(writes, record: { {} }, ignoreTemporaryFiles: ignoreTemporaryFiles)
      try store.createFolders(for: [.task, .project])
    }
  }

  func isIgnored() throws -> Bool {
    try repository.attempt(["check-ignore", "--quiet", "--no-index", "\(Layout.Kind.task.folder)/T-1-task.md"])
      .succeeded
  }

  /// Without this, a sparse checkout would hide an existing tracker and refuse to add a new one.
  private func includeInSparseCheckout() throws {
    guard repository.isSparse, try !store.exists() else { return }
    let isCone = repository.configuration["core.sparseCheckoutCone"].flatMap(Configuration.boolean) == true
    try repository.run(["sparse-checkout", "add", isCone ? Layout.root : "/\(Layout.root)/"])
    warn("Added \(Layout.root)/ to this sparse checkout.")
  }
}
