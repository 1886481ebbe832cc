import Git
import TransitStore

/// What is wrong with a clone's set-up.
extension CloneSetup {
  /// Whatever keeps git from merging or committing the tasks.
  func gitFindings() throws -> [Finding] {
    let unmerged = try repositories.tracker.unmergedPaths().filter(Layout.holds).sorted()
    let conflicts = unmerged.map { Finding(path: $0, "git has this file in conflict.", fix: "Run `transit resolve`.") }
    return try conflicts + mergeDriverFindings() + hiddenFileFindings()
  }

  func hookFindings() throws -> [Finding] {
    guard wantsHooks else { return [] }
    return try hookStatus().filter { $0.state != .installed }.map { status in
      let fix =
        status.state == .missing
        ? "Run `transit hooks install`."
        : "Add the line that `transit hooks status` shows, or run `transit hooks uninstall` to do without."
      return Finding("The \(status.hook.rawValue) hook does not run Transit.", fix: fix)
    }
  }

  private func mergeDriverFindings() throws -> [Finding] {
    let repository = repositories.tracker
    let hasDriver = MergeDriver.isConfigured(in: repository)
    var findings: [Finding] = []
    if !hasDriver {
      findings.append(
        Finding("This clone has no merge driver, so a pull can stop on a task.", fix: "Run `transit init`."))
    }
    if try !repository.run(["check-attr", "merge", "--", Repository.sampleTaskPath]).line.hasSuffix(": transit") {
      findings.append(
        Finding(
          path: Layout.attributes, "Task files are not routed to the merge driver.",
          fix: "Delete this file if it is there, then run `transit doctor --fix`."))
    }
    if hasDriver, !canFindExecutable {
      findings.append(
        Finding("Hooks and merges cannot find `transit`: it is not on the PATH, nor where it was at set-up."))
    }
    return findings
  }

  private var canFindExecutable: Bool {
    if context.environment.locate("transit") != nil { return true }
    return repositories.tracker.configuration[Settings.executableKey].flatMap(context.environment.locate) != nil
  }

  private func hiddenFileFindings() throws -> [Finding] {
    let repository = repositories.tracker
    guard try !repository.ignoresTasks() else {
      let fix = "Remove the rule that `git check-ignore -v --no-index \(Repository.sampleTaskPath)` shows."
      return [Finding("git ignores \(Layout.root)/.", fix: fix)]
    }
    let hidden = try repository.hiddenTrackerFiles(uncommitted: repository.uncommittedTrackerPaths())
    // A name that is not UTF-8 has been reported as a problem of the file already.
    return hidden.filter { $0.reason != .nameIsNotUTF8 }.map { Finding($0.cause, fix: $0.fix) }
  }
}
