import Foundation
import TestSupport
import Testing

@Suite struct SimulationTests {
  @Test(arguments: 1...rounds("TRANSIT_SIMULATION_SEEDS", default: 3)) func replicasConverge(seed: Int) throws {
    var simulation = try Simulation(seed: seed)
    for _ in 0..<45 { try simulation.step() }
    try simulation.settle()
    try simulation.check()
  }
}

/// Real clones that do random things to shared tasks, each under a clock of its own and beside other processes.
private struct Simulation {
  private var random: SeededRandom
  private let clones: [Folder]
  private let skews: [Int]
  private var offline: Set<Int> = []
  private var clock = 4_000_000_000
  private var numbers: [String: Int?] = [:]
  /// Each edit adds a word of its own to a task, and no edit takes one away.
  private var marks: [(task: String, word: String)] = []
  private var comments: [(task: String, text: String)] = []

  init(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let sandbox = try Sandbox()
    let (a, b) = try sandbox.team(tasks: ["One", "Two"])
    try a.shell(
      """
      git switch -qc side; echo side > code.txt; git commit -qam Side; git push -q origin side side:unreviewed
      git switch -q main; echo main > code.txt; git commit -qam Main; git push -q
      """)
    try b.git("pull", "-q")
    if seed.isMultiple(of: 3) {
      try a.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
      try a.transit("sync")
      try b.transit("sync")
    }
    clones = [a, b] + (try (3...random.number(3...4)).map { try sandbox.clone("c\($0)") })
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

  mutating func step() throws {
    clock += random.number(0...120)
    let index = random.number(0...clones.count - 1)
    let (clone, isOnline) = (clones[index].at(time(at: index)), !offline.contains(index))
    // Mostly the first few tasks, so that edits collide.
    let tasks = try observe(clone)
    let task = random.pick(random.chance(70) ? Array(tasks.prefix(2)) : tasks)
    let word = "mark\(marks.count)x"
    switch random.number(1...29) {
    case 24...27:
      try interfere(with: ["sync"], in: clone, calls: 5...70, kinds: Interference.allCases)
    case 28:
      try clone.commitAll("Closes \(task.reference)", hooks: false)
      try interfere(with: ["hook", "post-commit"], in: clone, calls: 1...20, kinds: Interference.allCases)
    case 29:
      // A comment that is committed on another branch would be right, and yet never reach main here.
      let kinds = Interference.allCases.filter { $0 != .switchBranch && $0 != .newBranch }
      let autoCommit = [
        "GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "transit.autoCommit", "GIT_CONFIG_VALUE_0": "true",
      ]
      let text = "Comment \(comments.count)"
      try interfere(with: ["comment", task.taskId, text], in: clone.with(autoCommit), calls: 8...20, kinds: kinds)
      comments.append((task.taskId, text))
    case 21...23:
      try clone.transit("comment", task.taskId, "Comment \(comments.count)")
      comments.append((task.taskId, "Comment \(comments.count)"))
    case 1...3:
      let added = try clone.add("Task \(numbers.count)")
      #expect((added.displayId != nil) == isOnline)
      numbers[added.taskId] = added.displayId
    case 4...6:
      try clone.transit(
        "edit", task.taskId, "--meta", "\(word)=1", "--status",
        random.pick(["spec", "in-progress", "done", "abandoned"]))
      marks.append((task.taskId, word))
    case 7...10:
      try clone.write(task.path, clone.read(task.path) + word + "\n", modified: time(at: index))
      marks.append((task.taskId, word))
      if random.chance(80) { try clone.commitAll("By hand", hooks: random.chance(50)) }
    case 11:
      try clone.commitAll("Closes \(task.reference)", hooks: random.chance(70))
    case 12:
      if isOnline { offline.insert(index) } else { offline.remove(index) }
      try clone.git("remote", "set-url", "origin", isOnline ? "/nowhere" : clone.sandbox.origin.path.string)
    case 13...16 where isOnline:
      try clone.commitAll("Work")
      // Throws if the pull stops.
      try clone.git("pull", "-q", random.pick(["--rebase", "--no-rebase"]))
      if random.chance(80) { try clone.git("push", "-q") }
    default:
      let result = try clone.attempt("transit", "sync")
      try #require(try result.succeeded == isOnline && clone.status().isEmpty, "\(result.errorText)")
    }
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
    let context: Comment = "\(arguments), \(other) before call \(call): \(result.text)\(result.errorText)"
    try #require(result.status <= 1, context)
    guard try interferer.hasActed() else { return }
    try #require(try clone.shell(usersWork).text == clone.read("../before"), context)

    switch other {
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

  mutating func settle() throws {
    for clone in clones { try clone.git("remote", "set-url", "origin", clone.sandbox.origin.path.string) }
    for index in Array(clones.indices) + clones.indices { try clones[index].at(time(at: index)).transit("sync") }
  }

  mutating func check() throws {
    #expect(try clones[0].sandbox.origin.git("ls-tree", "--name-only", "main") == ".transit\ncode.txt")
    #expect(try clones[0].sandbox.origin.git("show", "main:code.txt") == "main")
    let files = try clones[0].trackerFiles()
    for clone in clones {
      #expect(try clone.trackerFiles() == files && clone.git("rev-parse", "HEAD") == clones[0].git("rev-parse", "HEAD"))
    }
    let tasks = try observe(clones[0])
    #expect(Set(tasks.map(\.taskId)) == Set(numbers.keys), "no task is missing")
    #expect(Set(tasks.compactMap(\.displayId)).count == tasks.count, "each has a number of its own")

    for (id, written) in Dictionary(grouping: comments, by: \.task) {
      #expect(
        try clones[0].task(id).comments?.map(\.text).sorted() == written.map(\.text).sorted(), "no comment is lost")
    }
    let lost = try clones.flatMap { clone in
      try clone.json([ConflictJSON].self, "conflicts").compactMap {
        try clone.json(ConflictJSON.self, "conflicts", "show", $0.version).lost
      }
    }
    for (id, word) in marks {
      let current = try tasks.filter { $0.taskId == id }.map { try clones[0].read($0.path) }
      #expect((current + lost).contains { $0.contains(id) && $0.contains(word) }, "\(word) can be recovered")
    }
  }

  /// A clone's tasks, checked against every number seen before.
  private mutating func observe(_ clone: Folder) throws -> [TaskJSON] {
    let tasks = try clone.tasks()
    for task in tasks {
      try #require(task.problems.isEmpty)
      guard let number = task.displayId else { continue }
      try #require(numbers[task.taskId].flatMap(\.self) ?? number == number, "a number has changed")
      numbers[task.taskId] = number
    }
    return tasks
  }
}

extension TaskJSON {
  /// How a commit message names the task.
  fileprivate var reference: String { displayId.map { "T-\($0)" } ?? String(taskId.prefix(8)) }
}
