import TransitStore
import UnicodeText

/// Finds every problem in the files and in this clone's set-up. It changes nothing.
package struct Doctor {
  var setup: CloneSetup
  let loader: SnapshotLoader
  let counter: Counter
  let lostFiles: LostFiles
  let settingRules: SettingRules

  private var store: Store { setup.store }

  package func examine() throws -> [Finding] {
    let snapshot = try loader.load()
    let lost = try lostFiles.all(in: snapshot)
    // If the whole tracker is lost, that is what there is to say.
    if lost.isEmpty { try store.requireFolder(in: setup.repositories.tracker) }
    do {
      try store.requireKnownFormat()
    } catch let error as TransitError {
      return [Finding(error.cause, fix: error.fix)]
    }

    let comments = try store.comments(.onlyFaulty, zone: loader.zone)
    let commentProblems = comments.files.sorted { $0.path < $1.path }.flatMap(\.problems)
    var findings = (snapshot.problems + comments.skipped + commentProblems).map(Finding.init)
    findings += Self.sharedNames(among: snapshot.projects.all)
    findings += lost.map { file in
      Finding(
        path: file.path, "This file is gone, and no branch or stash has it.",
        fix: "Run `transit doctor --fix` to bring it back, or `transit doctor --forget` to let it go.")
    }
    findings += try setup.gitFindings()
    findings += try staleCounterLock()
    findings += try settingRules.findings()
    findings += try setup.hookFindings()
    findings += try refusedCounter(in: snapshot)
    return findings
  }

  /// What Transit cannot use in the plan. None of it is a problem, since those keys used to be the user's own.
  package func notices() throws -> [Finding] {
    guard try store.exists() else { return [] }
    let snapshot = try loader.load()
    let milestones = try loader.milestones()
    let ofTasks = snapshot.mapTasks { $0.notices }.joined()
    let notices = snapshot.projects.notices + milestones.flatMap(\.file.notices) + ofTasks
    var findings = notices.map(Finding.init)
    if !milestones.isEmpty, let attributes = try store.read(Layout.attributes)?.bytes,
      !MergeDriver.routesMilestones(attributes)
    {
      findings.append(
        Finding(
          path: Layout.attributes, "Milestones are not routed to the merge driver.",
          fix: "Add the line `\(MergeDriver.milestoneAttribute)`."))
    }
    return findings
  }

  private static func sharedNames(among projects: [Project]) -> [Finding] {
    projects.compactMap { project in
      guard let first = projects.first(where: { $0.isNamed(project.name) }), first != project else { return nil }
      return Finding(
        path: Layout.path(of: .project, stem: project.stem),
        "\(project.name.quoted) is also the name of \(first.stem).md.",
        fix: "Rename one with `transit project edit \(project.id) --name NAME`.")
    }
  }

  private func staleCounterLock() throws -> [Finding] {
    guard try counter.isLockedForLong() else { return [] }
    return [
      Finding("The counter is locked by \(counter.lockPath).", fix: "If no git process is running, delete that file.")
    ]
  }

  /// The remote's last answer, if that was a refusal and some task still waits for its number.
  private func refusedCounter(in snapshot: Snapshot) throws -> [Finding] {
    guard let remote = counter.settings.value(of: .remote), snapshot.examined.contains(where: \.awaitsNumber) else {
      return []
    }
    guard let refusal = try counter.memory.refusal(by: remote) else { return [] }
    return [Finding(refusal.cause, fix: refusal.fix)]
  }
}
