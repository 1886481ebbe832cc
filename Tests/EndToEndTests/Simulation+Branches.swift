import TestSupport
import Testing

/// The simulation's branches, claims and planning.
extension Simulation {
  /// A branch that one clone has made, and is to merge.
  struct Branch {
    let name: String
    let owner: Int
  }

  mutating func plan(_ task: TaskJSON, in clone: Folder) throws {
    let blocker = random.pick(try clone.tasks())
    let change = random.pick([
      ["--priority", random.pick(["urgent", "low"])], ["--assignee", "ann"], ["--milestone", "v2"],
      ["--blocked-by", blocker.taskId], ["--parent", blocker.taskId],
    ])
    let result = try clone.attempt(["transit", "--json", "edit", task.taskId] + change)
    try #require(result.succeeded || result.text.contains("DEPENDENCY_CYCLE"), "\(result.text)")
  }

  /// An agent claims a task on a branch of its own, and hands it over or gives it back.
  mutating func workOnBranch(_ task: TaskJSON, in clone: Folder, at index: Int, isOnline: Bool) throws {
    let branch = Branch(name: "work\(branchCount)", owner: index)
    branchCount += 1
    try clone.commitAll("Work")
    try clone.git("switch", "-qc", branch.name)
    let agent = clone.acting(as: "agent")
    if let claimed = try claim(random.chance(50) ? task : nil, as: agent, isOnline: isOnline) {
      try agent.transit("edit", claimed.taskId, "--meta", "\(newMark(for: claimed))=1")
      try agent.transit("comment", claimed.taskId, newComment(for: claimed))
      let ending = random.pick([["release"], ["done"], ["edit", "--status", "ready-for-review"]])
      try agent.run(["transit"] + ending + [claimed.taskId])
    }
    try clone.commitAll("On a branch")
    if isOnline, random.chance(70) { try clone.git("push", "-q", "origin", branch.name) }
    try clone.git("switch", "-q", "main")
    branches.append(branch)
  }

  /// - Parameter task: Nil claims the next.
  private func claim(_ task: TaskJSON?, as agent: Folder, isOnline: Bool) throws -> TaskJSON? {
    var claimed = task == nil ? try agent.claimNext() : nil
    if let task {
      let result = try agent.attempt("transit", "--json", "claim", task.taskId)
      let isRefused = ["TASK_CLAIMED", "INVALID_STATUS"].contains(where: result.text.contains)
      try #require(result.succeeded || isRefused, "\(result.text)")
      claimed = result.succeeded ? try result.decoded() : nil
    }
    if let claimed { #expect(claimed.claim?.confirmed == isOnline) }
    return claimed
  }

  /// A branch that is squashed stays, as it does on a forge.
  mutating func mergeABranch(ofCloneAt index: Int, in clone: Folder) throws {
    guard let place = branches.firstIndex(where: { $0.owner == index }) else { return }
    let branch = branches.remove(at: place)
    try clone.commitAll("Work")
    try clone.git("merge", "-q", random.chance(50) ? "--squash" : "--no-edit", branch.name)
    try clone.commitAll("Merge")
  }

  /// A handover whose version lost the merge keeps its claim for a person to see to, who here closes the task.
  func closeTasksWhoseHandoverLost(in clone: Folder) throws {
    for task in try clone.tasks() where task.claim != nil {
      #expect(task.claim?.state == "handed-over")
      #expect(try hasLostHandover(task, in: clone), "the claim on \(task.name) has outlived its purpose")
      try clone.transit("move", task.taskId, "idea")
      try clone.transit("done", task.taskId)
    }
  }

  /// Whether the claim's record has a later change of status than the task.
  private func hasLostHandover(_ task: TaskJSON, in clone: Folder) throws -> Bool {
    let record = try clone.git("log", "-1", "--format=%b", "refs/transit/leases/\(task.taskId)")
    let date = try #require(record.firstMatch(of: /\nStatus-Date: (.{19})/)?.1)
    return date >= (task.lastStatusChangeDate ?? "").prefix(19)
  }

  /// Such a version wins a merge by its commit's date, which the view across branches does not look up.
  private func isUndatedHandEdit(_ task: TaskJSON, in clone: Folder) throws -> Bool {
    keepsOldDate(try clone.git("log", "-1", "--no-merges", "--patch", "--format=", "--", task.path))
  }

  /// A change under a slow clock barely moves the date of an undated hand edit, so what lost to that edit still shows.
  private func showsOnlyWhatLostToAnUndatedHandEdit(_ task: TaskJSON, in clone: Folder) throws -> Bool {
    let log = try clone.git("log", "--no-merges", "--patch", "--format=%x00%aI", "--", task.path)
    let undatedEdits = log.split(separator: "\0").map(String.init).filter(keepsOldDate)
    guard let editTime = undatedEdits.map({ $0.prefix(19) }).max() else { return false }
    let fileTime = try #require(try clone.read(task.path).firstMatch(of: /\nmodificationDate: (.{19})/)?.1)
    let shownTimes = (task.elsewhere ?? []).map { $0.date.prefix(19) }
    return !shownTimes.isEmpty && shownTimes.allSatisfy { fileTime < $0 && $0 <= editTime }
  }

  private func keepsOldDate(_ patch: String) -> Bool {
    guard let newDate = patch.firstMatch(of: /\n\+modificationDate: (.+)/)?.1 else { return !patch.isEmpty }
    // A rebase can put such an edit on top of a version with a later date, which it then takes back.
    let oldDate = patch.firstMatch(of: /\n-modificationDate: (.+)/)?.1 ?? ""
    return newDate < oldDate
  }

  /// Merging by fields, a squashed branch shows a change again once that has lost a merge.
  private func showsOnlyOverwrittenFields(_ task: TaskJSON) throws -> Bool {
    guard mergesByFields else { return false }
    let conflicts = try clones.flatMap { try $0.json([ConflictJSON].self, "conflicts") }
    let overwritten = Set(conflicts.filter { $0.displayId == task.displayId }.flatMap(\.fields))
    let shown = (task.elsewhere ?? []).flatMap(\.fields)
    return !shown.isEmpty && overwritten.isSuperset(of: shown)
  }

  func checkThatNothingIsLeft(in clone: Folder) throws {
    try clone.git("fetch", "-q")
    try clone.transit("config", "branchDays", "100000")
    for task in try clone.tasksEverywhere() where task.elsewhere != [] {
      let isKnownLimit =
        try isUndatedHandEdit(task, in: clone) || showsOnlyWhatLostToAnUndatedHandEdit(task, in: clone)
        || showsOnlyOverwrittenFields(task)
      #expect(isKnownLimit, "\(task.name) is nowhere else: \(task.elsewhere ?? [])")
    }
    #expect(try clone.claimRefs() + clone.sandbox.origin.claimRefs() == "")
  }
}
