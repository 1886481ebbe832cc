import TestSupport
import Testing
import TransitKit

/// Random plans with parents, cycles and missing targets, against the rules as `PlainPlan` has them.
@Suite struct PlanPropertyTests {
  @Test func blockedReadyAndNextFollowThePlainRules() throws {
    let repo = try Sandbox().tracker()
    let tracker = try Tracker.open(in: repo)
    var seen = (cycles: 0, missing: 0, inherited: 0, refusals: 0)
    for seed in 1...max(40, rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / 10) {
      var random = SeededRandom(seed: seed)
      let plan = PlainPlan(using: &random)
      try repo.shell("rm -rf .transit/tasks")
      for task in plan.tasks { try repo.write(".transit/tasks/\(task.number).md", plan.file(of: task, using: &random)) }

      let tasks = try tracker.tasks()
      try #require(tasks.count == plan.tasks.count, "seed \(seed)")
      for (task, expected) in zip(tasks, plan.tasks) {
        check(task, against: expected, in: plan, "seed \(seed), \(task.label)")
      }
      #expect(try tracker.next().map(\.number) == plan.next, "seed \(seed)")
      var ready = TaskQuery()
      ready.require(.ready)
      #expect(try tracker.tasks(matching: ready).map(\.number) == plan.next.sorted(), "seed \(seed)")

      seen.cycles += tasks.count(where: \.relations.isInCycle)
      seen.missing += tasks.count { $0.blockers.contains { $0.target == .missing } }
      seen.inherited += tasks.count { $0.relations.inherited != nil }
      if try addsRandomBlocker(to: plan, in: tracker, using: &random, "seed \(seed)") == false { seen.refusals += 1 }
    }
    // The plans must have had each of these, or the test shows less than it claims.
    #expect(seen.cycles > 0)
    #expect(seen.missing > 0)
    #expect(seen.inherited > 0)
    #expect(seen.refusals > 0)
  }

  private func check(_ task: TransitTask, against expected: PlainPlan.Task, in plan: PlainPlan, _ note: Comment) {
    #expect(task.problems.isEmpty, note)
    #expect(task.isBlocked == plan.isBlocked(expected), note)
    #expect(task.children.total == plan.children(of: expected).count, note)
    #expect(task.children.open == plan.children(of: expected).count(where: \.isOpen), note)
    let hasMissingTarget = (expected.blockers + [expected.parent ?? 0]).contains(plan.tasks.count + 1)
    #expect(task.notices.isEmpty == !(hasMissingTarget || plan.isInCycle(expected)), note)
  }

  /// Returns whether the write was made, which it must be unless it would make a cycle.
  private func addsRandomBlocker(
    to plan: PlainPlan, in tracker: Tracker, using random: inout SeededRandom, _ note: Comment
  ) throws -> Bool {
    let task = random.pick(plan.tasks)
    let blocker = random.pick(plan.tasks)
    let isRefused = !task.blockers.contains(blocker.number) && plan.wouldCycle(task, blockedBy: blocker.number)
    var edit = TaskEdit()
    edit.changeBlockers(adding: ["\(blocker.number)"])
    do {
      let change = try tracker.edit("\(task.number)", edit)
      #expect(!isRefused, note)
      #expect(change.after.blockers.count { $0.id == blocker.id } == 1, note)
      #expect(change.after.relations == (try? tracker.task("\(task.number)").relations), note)
      return true
    } catch {
      #expect(isRefused, "\(note): \(error)")
      #expect(error.cycle.prefix(2) == [task.id, blocker.id], note)
      #expect(error.cycle.last == task.id, note)
      return false
    }
  }
}
