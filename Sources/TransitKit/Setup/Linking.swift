import Git
import Platform

/// What `transit link` does: it makes the enclosing repository use another's tracker, or its own again.
package struct Linking {
  private let context: Context
  private var locator: TrackerLocator { TrackerLocator(context: context) }

  package init(in context: Context) { self.context = context }

  /// Links to the tracker at `path`, and installs the hooks.
  ///
  /// The project that new tasks go to stays, unless another is given or the link leads to another tracker.
  package func link(to path: String, project reference: String?) throws -> SetupReport {
    var working = try locator.requireEnclosing()
    let target = Tracker(try locator.tracker(atTyped: path, from: working), context: context)
    try target.store.requireKnownFormat()
    let project = try reference.map { try target.projects().find($0) }
    // A link to the repository itself must follow it when it is moved or copied.
    let isOwn =
      target.repositories.home == working.mainWorkTree && working.commonDirectory.parent == working.mainWorkTree
    let keepsTracker = usesTracker(of: target.repository)

    return try SetupSteps.reportingFailure { steps in
      // In this order no failure leaves one tracker's project set for another.
      if !keepsTracker { try steps.configure(Setting.project.key, nil, in: &working) }
      try steps.configure(Setting.tracker.key, isOwn ? "." : target.repositories.home.string, in: &working)
      if let project { try steps.configure(Setting.project.key, project.stem, in: &working) }

      var setup = try Tracker.open(in: context).setup
      var report = SetupReport(root: setup.repositories.home.string, hooks: try setup.installHooks(steps: steps))
      report.closesAtOnce = try setup.store.config().close == .commit
      if let project { report.project = (project, isNew: false) }
      return report
    }
  }

  /// Removes the link, and returns where it led. Another repository's project goes with it.
  package func unlink() throws -> String? {
    var working = try locator.requireEnclosing()
    guard let path = working.configuration.localValue(of: Setting.tracker.key) else { return nil }
    let keepsTracker = usesTracker(of: working)
    try SetupSteps.reportingFailure { steps in
      if !keepsTracker { try steps.configure(Setting.project.key, nil, in: &working) }
      try steps.configure(Setting.tracker.key, nil, in: &working)
    }
    return path
  }

  /// Whether commands use the tasks of this repository now, in any of its work trees.
  private func usesTracker(of repository: Repository) -> Bool {
    // A link that cannot be followed leads to no tracker, and must not stand in the way of changing it.
    let current = try? locator.locate()
    return current?.tracker.commonDirectory.resolved == repository.commonDirectory.resolved
  }
}
