import Testing
import TransitModel

/// A test's thread has a small stack, which anything recursive would overflow here.
@Suite struct LongChainTests {
  private static let length = 10_000

  /// Tasks each of which names the next. The first is urgent.
  private func chain(ofParents: Bool, isClosedLoop: Bool) -> [TransitTask] {
    var tasks: [TransitTask] = []
    for number in 1...Self.length {
      var task = TransitTask(id: .random(), name: "Task", path: "\(number).md")
      task.number = number
      task.status = .idea
      let next = "T-\(number % Self.length + 1)"
      if number < Self.length || isClosedLoop {
        if ofParents { task.fields[.parent] = next } else { task.fields[.blockedBy] = [next] }
      }
      tasks.append(task)
    }
    tasks[0].fields[.priority] = .urgent
    return tasks
  }

  private func related(_ tasks: [TransitTask]) -> [TransitTask] {
    let graph = TaskGraph(tasks.map(TaskGraph.Node.init))
    return tasks.map { task in
      var task = task
      task.relations = graph.relations(of: task) { _ in 1 }
      return task
    }
  }

  @Test func theEndOfAChainOfBlockersIsFreeAndInheritsThePriority() {
    let tasks = related(chain(ofParents: false, isClosedLoop: false))
    #expect(tasks.filter { !$0.isBlocked }.map(\.number) == [Self.length])
    #expect(tasks.last?.effectivePriority == .urgent)
    let tree = PlanTree(of: tasks, root: nil)
    #expect(tree.tasks.count == Self.length)
    #expect(tree.rows.count < 2 * Self.length)
  }

  @Test func aBlockerAtTheTopOfAChainOfParentsBlocksThemAll() {
    var tasks = chain(ofParents: true, isClosedLoop: false)
    tasks[Self.length - 1].fields[.blockedBy] = ["T-99999"]
    #expect(related(tasks).count(where: \.isBlocked) == Self.length)
  }

  @Test(arguments: [false, true]) func closingTheLoopIsRefusedInFewWords(ofParents: Bool) throws {
    let looped = chain(ofParents: ofParents, isClosedLoop: true)
    var opened = looped
    opened[Self.length - 1].fields = FieldValues()
    let before = TaskGraph(opened.map(TaskGraph.Node.init))
    let last = try #require(looped.last)
    let error = #expect(throws: TransitError.self) {
      try before.updated(with: [last]).refuseCycle(through: last, unlessIn: before)
    }
    #expect(error?.cycle.count == Self.length + 1)
    #expect(error?.cause.contains("T-9 → 9981 more → T-9991") == true)
    #expect(related(looped).count { $0.notices.count == 1 } == Self.length)
  }
}
