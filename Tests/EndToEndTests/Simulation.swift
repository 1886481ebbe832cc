import Foundation
import TestSupport
import Testing

/// Real clones that do random things to shared tasks, each under a clock of its own and beside other processes.
struct Simulation {
  var random: SeededRandom
  let clones: [Folder]
  /// Whether the tracker is on a branch of its own.
  private let isOnOwnBranch: Bool
  /// Whether the tracker has the setting `merge: fields`.
  let mergesByFields: Bool
  /// How many seconds each clone's clock is ahead.
  private let skews: [Int]
  /// The indices of the clones that cannot reach the remote.
  private var offline: Set<Int> = []
  /// The true time, in seconds since 1970.
  private var clock = 4_000_000_000
  /// The id of every task that has been seen.
  private var knownTasks: Set<String> = []
  /// The number of each task that has been seen with one.
  private var numbers: [String: Int] = [:]
  /// Each edit adds a word of its own to a task, and no edit takes one away.
  private var marks: [(task: String, word: String)] = []
  private var comments: [(task: String, text: String)] = []
  /// The branches that are still to be merged.
  var branches: [Branch] = []
  var branchCount = 0

  init(seed: Int, onOwnBranch: Bool) throws {
    isOnOwnBranch = onOwnBranch
    mergesByFields = !onOwnBranch && seed.isMultiple(of: 3)
    var random = SeededRandom(seed: seed)
    let sandbox = try Sandbox()
    let (cloneA, cloneB) = try sandbox.team(tasks: ["One", "Two"])
    try cloneA.shell(
      """
      git switch -qc side; echo side > code.txt; git commit -qam Side; git push -q origin side side:unreviewed
      git switch -q main; echo main > code.txt; git commit -qam Main; git push -q
      """)
    try cloneB.git("pull", "-q")
    if onOwnBranch {
      try cloneA.shell("transit init --branch; git add -A; git commit -qm Move; git push -q")
      try cloneB.shell("git pull -q; transit init")
    } else if mergesByFields {
      try cloneA.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
      try cloneA.transit("sync")
      try cloneB.transit("sync")
    }
    let cloneCount = random.number(3...4)
    let moreClones = try (3...cloneCount).map { try sandbox.clone("c\($0)") }
    clones = [cloneA, cloneB] + moreClones
    for clone in clones {
      try clone.git("config", "pull.rebase", String(random.chance(50)))
      try clone.git("branch", "-f", "side", "origin/side")
    }
    skews = clones.map { _ in random.pick([0, 0, -3600, 90, 86_400]) }
    self.random = random
  }

  private func time(at index: Int) -> String {
    Date(timeIntervalSince1970: Double(clock + skews[index])).formatted(.iso8601)
  }

  /// One random clone does one random thing.
  mutating func step() throws {
    clock += random.number(0...120)
    let index = random.number(0...clones.count - 1)
    let clone = clones[index].at(time(at: index))
    let isOnline = !offline.contains(index)
    let task = try pickTask(in: clone)
    // The width of each range is how likely that action is.
    switch random.number(1...38) {
    case 1...3: try addTask(in: clone, isOnline: isOnline)
    case 4...6: try editByCommand(task, in: clone)
    case 7...10: try editByHand(task, in: clone, at: time(at: index))
    case 11: try clone.commitAll("Closes \(task.reference)", hooks: random.chance(70))
    case 12: try setOnline(!isOnline, cloneAt: index)
    case 13...16 where isOnline: try pullWithGit(in: clone)
    case 21...23: try comment(on: task, in: clone)
    case 24...27: try interfere(with: ["sync"], in: clone, calls: 5...70, kinds: Interference.allCases)
    case 28: try foldBesideAnotherProcess(closing: task, in: clone)
    case 29: try commentBesideAnotherProcess(on: task, in: clone)
    case 30...31: try plan(task, in: clone)
    case 32...36: try workOnBranch(task, in: clone, at: index, isOnline: isOnline)
    case 37...38: try mergeABranch(ofCloneAt: index, in: clone)
    default: try sync(clone, isOnline: isOnline)
    }
    // An edit by hand that raced a pull in the background could be lost by the editor's own doing.
    try clone.waitForPush()
  }

  /// Mostly one of the first two tasks, so that edits collide.
  private mutating func pickTask(in clone: Folder) throws -> TaskJSON {
    let tasks = try observe(clone)
    let candidates = random.chance(70) ? Array(tasks.prefix(2)) : tasks
    return random.pick(candidates)
  }

  /// A word that no other edit uses. The task must be found with it at the end.
  mutating func newMark(for task: TaskJSON) -> String {
    let word = "mark\(marks.count)x"
    marks.append((task.taskId, word))
    return word
  }

  /// A text that no other comment has. The task must have that comment at the end.
  mutating func newComment(for task: TaskJSON) -> String {
    let text = "Comment \(comments.count)"
    comments.append((task.taskId, text))
    return text
  }

  // MARK: Actions

  private mutating func addTask(in clone: Folder, isOnline: Bool) throws {
    let added = try clone.add("Task \(knownTasks.count)")
    let isNumbered = added.displayId != nil
    #expect(isNumbered == isOnline)
    knownTasks.insert(added.taskId)
    numbers[added.taskId] = added.displayId
  }

  private mutating func editByCommand(_ task: TaskJSON, in clone: Folder) throws {
    let word = newMark(for: task)
    let status = random.pick(["spec", "in-progress", "done", "abandoned"])
    try clone.transit("edit", task.taskId, "--meta", "\(word)=1", "--status", status)
  }

  private mutating func editByHand(_ task: TaskJSON, in clone: Folder, at time: String) throws {
    let word = newMark(for: task)
    try clone.write(task.path, clone.read(task.path) + word + "\n", modified: time)
    if random.chance(80) { try clone.commitAll("By hand", hooks: random.chance(50)) }
  }

  private mutating func setOnline(_ isOnline: Bool, cloneAt index: Int) throws {
    if isOnline { offline.remove(index) } else { offline.insert(index) }
    try clones[index].setOnline(isOnline)
  }

  /// Throws if the pull stops.
  private mutating func pullWithGit(in clone: Folder) throws {
    try clone.commitAll("Work")
    try clone.git("pull", "-q", random.pick(["--rebase", "--no-rebase"]))
    if random.chance(80) { try clone.git("push", "-q") }
  }

  private mutating func comment(on task: TaskJSON, in clone: Folder) throws {
    try clone.transit("comment", task.taskId, newComment(for: task))
  }

  private func sync(_ clone: Folder, isOnline: Bool) throws {
    let result = try clone.attempt("transit", "sync")
    try #require(result.succeeded == isOnline, "\(result.errorText)")
    try #require(try clone.status().isEmpty, "\(result.errorText)")
  }

  // MARK: Actions beside another process

  private mutating func foldBesideAnotherProcess(closing task: TaskJSON, in clone: Folder) throws {
    try clone.commitAll("Closes \(task.reference)", hooks: false)
    try interfere(with: ["hook", "post-commit"], in: clone, calls: 1...20, kinds: Interference.allCases)
  }

  private mutating func commentBesideAnotherProcess(on task: TaskJSON, in clone: Folder) throws {
    // A comment that is committed on another branch would be right, and yet never reach main here.
    let kinds = Interference.allCases.filter { $0 != .switchBranch && $0 != .newBranch }
    let autoCommit = ["GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "transit.autoCommit", "GIT_CONFIG_VALUE_0": "true"]
    let text = newComment(for: task)
    try interfere(with: ["comment", task.taskId, text], in: clone.with(autoCommit), calls: 8...20, kinds: kinds)
  }

  /// Runs a command beside another process, checks that process's work, and then clears it away as its owner would.
  private mutating func interfere(
    with arguments: [String], in clone: Folder, calls: ClosedRange<Int>, kinds: [Interference]
  )
    throws
  {
    let other = random.pick(kinds)
    let call = random.number(calls)
    let usersWork = "git symbolic-ref HEAD; git rev-parse side; git stash list; git ls-files -s ':!.transit'; cat *.txt"
    let interferer = try Interferer(running: "\(other.script)\n(\(usersWork)) > ../before", in: clone, beforeCall: call)
    let result = try interferer.workTree.attempt(["transit"] + arguments)
    try clone.waitForPush()
    let context: Comment = "\(arguments), \(other) before call \(call): \(result.text)\(result.errorText)"
    try #require(result.status <= 1, context)
    guard try interferer.hasActed() else { return }
    try #require(try clone.shell(usersWork).text == clone.read("../before"), context)
    try clearAway(other, in: clone, context: context)
  }

  private func clearAway(_ interference: Interference, in clone: Folder, context: Comment) throws {
    switch interference {
    case .fetch: break
    case .switchBranch: try clone.git("switch", "-q", "main")
    case .newBranch: try clone.shell("git switch -q main; git branch -qd other")
    case .stage: try clone.git("rm", "-qf", "staged.txt")
    case .stash: try clone.shell("[ -z \"$(git stash list)\" ] || git stash pop -q")
    case .conflictingMerge: try clone.shell("[ ! -e .git/MERGE_HEAD ] || git merge --abort")
    case .commit:
      try #require(try clone.sandbox.origin.git("log", "--format=%s", "main", "--", "agent.txt") == "", context)
      // The agent's commit may lie below others by now. Its file goes, and what it swept up of the tasks stays.
      try clone.shell("git reset -q --soft $(git merge-base HEAD origin/main); git rm -qf agent.txt")
    }
  }

  // MARK: The end

  /// Brings every clone online, merges every branch and syncs.
  mutating func settle() throws {
    for index in clones.indices { try setOnline(true, cloneAt: index) }
    while let owner = branches.first?.owner {
      try mergeABranch(ofCloneAt: owner, in: clones[owner].at(time(at: owner)))
    }
    for clone in clones { try clone.waitForPush() }
    try syncAll()
    // By now every clock has passed the time that the fastest one showed.
    clock += 2 * 86_400
    try closeTasksWhoseHandoverLost(in: clones[0].at(time(at: 0)))
    try clones[0].waitForPush()
    try syncAll()
  }

  /// Each clone syncs twice: once to send its work, and once to receive the others'.
  private func syncAll() throws {
    for _ in 1...2 {
      for index in clones.indices { try clones[index].at(time(at: index)).transit("sync") }
    }
  }

  /// Checks that the clones agree, that no code was published and that nothing was lost.
  mutating func check() throws {
    let first = clones[0]
    #expect(try first.sandbox.origin.git("ls-tree", "--name-only", "main") == ".transit\ncode.txt")
    #expect(try first.sandbox.origin.git("show", "main:code.txt") == "main")
    let files = try holderOfTasks(in: first).trackerFiles()
    let head = try holderOfTasks(in: first).git("rev-parse", "HEAD")
    for clone in clones {
      #expect(try holderOfTasks(in: clone).trackerFiles() == files)
      #expect(try holderOfTasks(in: clone).git("rev-parse", "HEAD") == head)
      if isOnOwnBranch { try checkThatCodeHasNoTaskChange(in: clone) }
      try checkThatNothingIsLeft(in: clone)
    }
    let tasks = try observe(first)
    #expect(Set(tasks.map(\.taskId)) == knownTasks, "no task is missing")
    #expect(Set(tasks.compactMap(\.displayId)).count == tasks.count, "each has a number of its own")
    try checkComments(in: first)
    try checkMarks(of: tasks, in: first)
  }

  private func holderOfTasks(in clone: Folder) -> Folder { isOnOwnBranch ? clone.trackerCheckout : clone }

  private func checkThatCodeHasNoTaskChange(in clone: Folder) throws {
    let onCodeBranches = ["log", "--format=%s", "--exclude=transit", "--branches", "--", ".transit"]
    #expect(try clone.git(onCodeBranches) == "Move\nStart")
  }

  private func checkComments(in clone: Folder) throws {
    for (id, written) in Dictionary(grouping: comments, by: \.task) {
      let found = try clone.task(id).comments?.map(\.text)
      #expect(found?.sorted() == written.map(\.text).sorted(), "no comment is lost")
    }
  }

  /// Each edit is in its task's file, or in a version of that task which lost a merge in some clone.
  private func checkMarks(of tasks: [TaskJSON], in clone: Folder) throws {
    let lostVersions = try clones.flatMap(versionsThatLostAMerge)
    for (id, word) in marks {
      let task = try #require(tasks.first { $0.taskId == id })
      let versions = try [clone.read(task.path)] + lostVersions
      let versionsOfTask = versions.filter { $0.contains(id) }
      #expect(versionsOfTask.contains { $0.contains(word) }, "\(word) can be recovered")
    }
  }

  private func versionsThatLostAMerge(in clone: Folder) throws -> [String] {
    let conflicts = try clone.json([ConflictJSON].self, "conflicts")
    return try conflicts.compactMap { try clone.json(ConflictJSON.self, "conflicts", "show", $0.version).lost }
  }

  /// A clone's tasks, checked against every number seen before.
  private mutating func observe(_ clone: Folder) throws -> [TaskJSON] {
    let tasks = try clone.tasks()
    for task in tasks {
      try #require(task.problems.isEmpty)
      guard let number = task.displayId else { continue }
      if let earlier = numbers[task.taskId] { try #require(number == earlier, "a number has changed") }
      knownTasks.insert(task.taskId)
      numbers[task.taskId] = number
    }
    return tasks
  }
}

extension TaskJSON {
  /// How a commit message names the task.
  fileprivate var reference: String { displayId.map { "T-\($0)" } ?? String(taskId.prefix(8)) }
}
