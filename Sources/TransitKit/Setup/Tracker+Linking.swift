import Git
import Platform

extension Tracker {
  /// Makes the enclosing repository use the tracker at `path`, and installs its hooks.
  ///
  /// The project that new tasks go to stays, unless another is given or the link leads to another tracker.
  package static func link(to path: String, project reference: String?, in context: Context) throws
    -> SetupReport
  {
    var home = try home(in: context)
    let target = try linked(
      to: path.hasPrefix("~/") ? path : context.directory.appending(path).string, from: home,
      context: context)
    _ = try target.store.config()
    let project = try reference.map(target.loadProjects().all.find)
    // A link to the repository itself must follow it when it is moved or copied.
    let isOwn = target.repository.root == home.mainWorkTree && home.commonDirectory.parent == home.mainWorkTree
    let keepsTracker = usesTracker(of: target.repository, in: context)

    return try SetupSteps.reportingFailure { steps in
      // In this order no failure leaves one tracker's project set for another.
      if !keepsTracker { try steps.configure(Setting.project.key, nil, in: &home) }
      try steps.configure(Setting.tracker.key, isOwn ? "." : target.root, in: &home)
      if let project { try steps.configure(Setting.project.key, project.stem, in: &home) }
      var tracker = try open(in: context)
      let hooks = try tracker.installHooks(steps: steps)
      return SetupReport(tracker: tracker, project: project.map { ($0, false) }, hooks: hooks)
    }
  }

  /// Removes the enclosing repository's link, and returns where it led. Another repository's project goes with it.
  package static func unlink(in context: Context) throws -> String? {
    var home = try home(in: context)
    guard let path = home.configuration.localValue(of: Setting.tracker.key) else { return nil }
    let keepsTracker = usesTracker(of: home, in: context)
    try SetupSteps.reportingFailure { steps in
      if !keepsTracker { try steps.configure(Setting.project.key, nil, in: &home) }
      try steps.configure(Setting.tracker.key, nil, in: &home)
    }
    return path
  }

  /// Whether commands use the tasks of this repository now, in any of its work trees.
  private static func usesTracker(of repository: Repository, in context: Context) -> Bool {
    // A link that cannot be followed leads to no tracker, and must not stand in the way of changing it.
    let current = try? locate(in: context)
    return current?.repository.commonDirectory.resolved == repository.commonDirectory.resolved
  }
}
