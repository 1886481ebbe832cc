import Git
import Platform
import TransitStore
import UnicodeText

extension Tracker {
  /// Every problem in the files and in this clone's set-up. Changes nothing.
  package func examine() throws -> [Finding] {
    let snapshot = try snapshot()
    let lost = try lostFiles(in: snapshot)
    // `git clean` can take a whole tracker that was never committed, and the journal can give it back.
    if lost.isEmpty { try requireFolder() }
    do {
      _ = try store.config()
    } catch let error as TransitError {
      return [Finding(error.cause, fix: error.fix)]
    }
    let (comments, skipped) = try store.scan(.comment)
    let commentProblems =
      skipped + comments.flatMap { CommentFile($0.document, path: $0.path, zone: context.zone).problems }
    let missing = lost.map { file in
      Finding(
        path: file.path, "This file is gone, and no branch or stash has it.",
        fix: "Run `transit doctor --fix` to bring it back, or `transit doctor --forget` to let it go.")
    }
    return try (snapshot.problems + commentProblems).map(Finding.init) + sharedProjectNames(in: snapshot) + missing
      + setupFindings() + refusedCounter(in: snapshot)
  }

  /// The remote's last answer to a claim, if that was a refusal and some task still waits for its number.
  private func refusedCounter(in snapshot: Snapshot) throws -> [Finding] {
    guard let remote = value(of: .remote), snapshot.examined.contains(where: \.awaitsNumber),
      let refusal = try counter.memory.refusal(by: remote)
    else { return [] }
    return [Finding(refusal.cause, fix: refusal.fix)]
  }

  private func sharedProjectNames(in snapshot: Snapshot) -> [Finding] {
    snapshot.projects.all.compactMap { project in
      guard let first = snapshot.projects.all.first(where: { $0.isNamed(project.name) }), first != project else {
        return nil
      }
      return Finding(
        path: Layout.projectPath(stem: project.stem), "\(project.name.quoted) is also the name of \(first.stem).md.",
        fix: "Rename one with `transit project edit \(project.id) --name NAME`.")
    }
  }

  /// The last version of each file that Transit wrote in this work tree, that is not there, and that no commit has.
  func lostFiles(in snapshot: Snapshot) throws -> [(path: String, subject: UniqueID, bytes: [UInt8])] {
    var seen = Set(snapshot.entries.map(\.task.id) + snapshot.projects.all.map(\.id))
    let workTree = workTreeName
    let gone =
      try Journal(in: store).entries.reversed().filter { $0.workTree == workTree }.flatMap(\.changes).compactMap {
        change in
        guard let subject = change.subject, seen.insert(subject).inserted, let bytes = change.after,
          try store.read(change.path) == nil
        else { return nil }
        return (change.path, subject, Array(bytes))
      } as [(path: String, subject: UniqueID, bytes: [UInt8])]
    guard !gone.isEmpty else { return [] }
    // A task that is on another branch or in a stash is not lost, even if it has another name there.
    let everywhere =
      ["--all", "--full-history"]
      + (try repository.attempt(["stash", "list", "--format=%H"]).text.lines.filter { !$0.isEmpty }.map(String.init))
    let committed = Set(
      try repository.offline.log(everywhere, touching: [Layout.root], listingPaths: true).flatMap(\.paths))
    return try gone.filter { file in
      try !committed.contains(file.path)
        && repository.offline.log(["-1", "-S\(file.subject)"] + everywhere, touching: [Layout.root]).isEmpty
    }
  }

  private func setupFindings() throws -> [Finding] {
    var findings = try repository.unmergedPaths().filter(Layout.holds).sorted().map {
      Finding(path: $0, "git has this file in conflict.", fix: "Run `transit resolve`.")
    }
    if !hasMergeDriver {
      findings.append(
        Finding("This clone has no merge driver, so a pull can stop on a task.", fix: "Run `transit init`."))
    }
    let sample = "\(Layout.Kind.task.folder)/T-1-task.md"
    if try !repository.run(["check-attr", "merge", "--", sample]).line.hasSuffix(": transit") {
      findings.append(
        Finding(
          path: Layout.attributes, "Task files are not routed to the merge driver.",
          fix: "Delete this file if it is there, then run `transit doctor --fix`."))
    }
    let recorded = repository.configuration[Self.executableKey]
    if hasMergeDriver, ["transit", recorded].allSatisfy({ $0.flatMap(context.environment.locate) == nil }) {
      findings.append(
        Finding("Hooks and merges cannot find `transit`: it is not on the PATH, nor where it was at set-up."))
    }
    if try isIgnored() {
      findings.append(
        Finding(
          "git ignores \(Layout.root)/.", fix: "Remove the rule that `git check-ignore -v --no-index \(sample)` shows.")
      )
    } else {
      let hidden = try hiddenFiles(uncommitted: repository.uncommittedPaths(under: Layout.root))
      findings += hidden.filter { $0.reason != .nameIsNotUTF8 }.map { Finding($0.cause, fix: $0.fix) }
    }
    if let lock = try store.files.status(of: counter.lockPath), SystemClock.now() - lock.modified > 5000 {
      findings.append(
        Finding("The counter is locked by \(counter.lockPath).", fix: "If no git process is running, delete that file.")
      )
    }
    return try findings + settingFindings() + hookFindings()
  }

  private func settingFindings() throws -> [Finding] {
    try Setting.allCases.filter { $0 != .tracker }.compactMap { setting in
      do {
        _ = try value(of: setting).map { try checked($0, for: setting) }
        return nil
      } catch let error as TransitError {
        return Finding(
          error.cause.hasPrefix(setting.key) ? error.cause : "\(setting.key): \(error.cause)", fix: error.fix)
      }
    }
  }

  private func hookFindings() throws -> [Finding] {
    guard wantsHooks else { return [] }
    return try hookStatus().filter { $0.state != .installed }.map { status in
      Finding(
        "The \(status.hook.rawValue) hook does not run Transit.",
        fix: status.state == .missing
          ? "Run `transit hooks install`."
          : "Add the line that `transit hooks status` shows, or run `transit hooks uninstall` to do without.")
    }
  }
}
