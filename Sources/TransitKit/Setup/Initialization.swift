import Git
import TransitStore
import UnicodeText

/// What `transit init` does: it creates `.transit/` if there is none, and sets up this clone.
///
/// It is safe to repeat, and commits nothing on the code's branches.
package enum Initialization {
  /// Where the tracker is to be.
  package enum Place {
    case branch(String)
    case besideCode
  }

  /// - Parameters:
  ///   - projectName: A project to add, unless it exists.
  ///   - mergeStyle: How to merge, as the user typed it. Nil leaves that as it is.
  ///   - place: Nil leaves the tracker where the work tree says that it is.
  package static func run(
    in context: Context, project projectName: String?, installsHooks: Bool, mergeStyle: String? = nil,
    place: Place? = nil
  ) throws -> SetupReport {
    if let mergeStyle { _ = try TrackerConfig.MergeStyle(typed: mergeStyle) }
    if let projectName { try TaskEdit.validate(name: projectName, of: "project") }
    let locator = TrackerLocator(context: context)

    return try SetupSteps.reportingFailure { steps in
      let placement = try Placement(in: locator.requireEnclosing(), steps: steps, context: context)
      let moved = try placement.settle(at: place)
      // A move may have changed git's settings.
      let enclosing = try locator.requireEnclosing()
      var setup = Tracker(try locator.linkedOrOwn(of: enclosing) ?? Repositories(tracker: enclosing), context: context)
        .setup
      try setup.includeInSparseCheckout(steps: steps)
      try setup.store.requireKnownFormat()
      var report = SetupReport(root: setup.store.root.string, isNew: try !setup.store.exists())
      report.move = moved?.move
      report.branch = moved?.branch
      if report.move == .started { report.isNew = true }
      try setup.createMissingFiles(steps: steps)
      try setup.configureMergeDriver(steps: steps)
      if installsHooks {
        report.hooks = try setup.installHooks(steps: steps)
      } else {
        try setup.doWithoutHooks(steps: steps)
      }

      let tracker = Tracker(setup.repositories, context: context)
      // Another clone may have added the project since.
      if projectName != nil { tracker.catchUp.takeInFetchedTasks() }
      if let projectName { report.project = try findOrAddProject(named: projectName, in: tracker, steps: steps) }
      if let mergeStyle {
        try tracker.sharedSettings.setWithoutCommit(.merge, to: mergeStyle)
        steps.record("set merge in \(Layout.config)")
      }
      report.lacksProjects = try tracker.projects().isEmpty
      report.counterRemote = try fetch(tracker.counter)
      if tracker.repositories.trackerBranch != nil { try syncOwnBranch(of: tracker) }
      if try tracker.repository.ignoresTasks() {
        context.warn("git ignores \(Layout.root)/, so tasks will not be committed. See `transit doctor`.")
      }
      return report
    }
  }

  private static func findOrAddProject(named name: String, in tracker: Tracker, steps: SetupSteps) throws -> (
    value: Project, isNew: Bool
  ) {
    if let existing = try tracker.projects().first(where: { $0.isNamed(name) }) { return (existing, false) }
    let added = try tracker.projectEditor.addWithoutCommit(ProjectEdit(name: name))
    steps.record("added the project \(added.name.quoted)")
    return (added, true)
  }

  private static func syncOwnBranch(of tracker: Tracker) throws {
    var options = SyncOptions()
    options.isLocal = try !tracker.settings.isOn(.sync)
    guard let failure = try tracker.synchronizer.sync(options).failure else { return }
    tracker.context.warn(failure.description)
  }

  /// Returns the remote that the counter came from, if one holds it and could be reached.
  private static func fetch(_ counter: Counter) throws -> String? {
    guard case .remote(let remote) = try counter.authority() else { return nil }
    guard let obstacle = try counter.fetch() else { return remote }
    counter.context.warn("The counter was not fetched; the next new task will do that. \(obstacle)")
    return nil
  }
}
