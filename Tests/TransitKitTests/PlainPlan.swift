import TestSupport
import TransitKit

/// A random plan, and the rules of planning written out in the plainest way, however slow.
struct PlainPlan {
  /// A task names others by their numbers. One above the count of tasks is a task that is missing.
  struct Task {
    let number: Int
    let id: UniqueID
    var status: Status
    var isApproved = false
    var priority: Priority?
    var assignee: String?
    var dueDay: Int?
    var ageInDays = 0
    var parent: Int?
    var blockers: [Int] = []

    var isOpen: Bool { !status.isTerminal }
  }

  private enum Moment: Hashable {
    case start(Int)
    case finish(Int)
  }

  var tasks: [Task] = []

  init(using random: inout SeededRandom) {
    let count = random.number(2...14)
    let linkChance = random.pick([15, 30, 60])
    for number in 1...count {
      let status = random.pick(Status.allCases + [.idea, .idea, .spec, .done])
      var task = Task(number: number, id: .task(path: "\(number)", name: "\(random.next())"), status: status)
      task.isApproved = status == .readyForImplementation && random.chance(60)
      if random.chance(50) { task.priority = random.pick(Priority.allCases) }
      if random.chance(20) { task.assignee = random.pick(["tester", "Other"]) }
      if random.chance(25) { task.dueDay = random.number(10...12) }
      task.ageInDays = random.number(1...3)
      if random.chance(linkChance) { task.parent = random.number(1...count + 1) }
      for _ in 1...2 where random.chance(linkChance) {
        let blocker = random.number(1...count + 1)
        if !task.blockers.contains(blocker) { task.blockers.append(blocker) }
      }
      tasks.append(task)
    }
  }

  // MARK: The rules

  func children(of task: Task) -> [Task] { tasks.filter { $0.parent == task.number } }

  func isBlocked(_ task: Task) -> Bool {
    guard task.isOpen else { return false }
    return isInCycle(task) || allBlockers(of: task).contains { self[$0]?.status != .done }
  }

  func isInCycle(_ task: Task) -> Bool {
    [Moment.start(task.number), .finish(task.number)].contains { awaited(by: $0).contains($0) }
  }

  /// The numbers of the tasks that `next` offers to Tester, the best first.
  var next: [Int] {
    let ready = tasks.filter { task in
      let hasStatus = [.idea, .planning, .spec].contains(task.status) || task.isApproved
      let isFree = task.assignee == nil || task.assignee == "tester"
      return hasStatus && isFree && !isBlocked(task) && !children(of: task).contains(where: \.isOpen)
    }
    return ready.sorted { rank(of: $0).lexicographicallyPrecedes(rank(of: $1)) }.map(\.number)
  }

  /// Whether a task would wait for itself through a blocker that it was given.
  func wouldCycle(_ task: Task, blockedBy blocker: Int) -> Bool {
    var changed = self
    changed.tasks[task.number - 1].blockers.append(blocker)
    return changed.awaited(by: .finish(blocker)).contains(.start(task.number))
  }

  private subscript(number: Int?) -> Task? { tasks.first { $0.number == number } }

  /// Its own and its ancestors'.
  private func allBlockers(of task: Task) -> [Int] {
    sequence(first: task) { self[$0.parent] }.prefix(tasks.count).flatMap(\.blockers)
  }

  private func rank(of task: Task) -> [Int] {
    let dependents = tasks.count { $0.isOpen && $0.blockers.contains(task.number) }
    let priority = heldUp(by: task).map { ($0.priority ?? .medium).rank }.min() ?? 0
    return [task.isApproved ? 0 : 1, priority, task.dueDay ?? .max, -dependents, -task.ageInDays, task.number]
  }

  /// The task, the open tasks that it blocks, those that they block, and so on.
  private func heldUp(by task: Task) -> [Task] {
    var numbers: Set = [task.number]
    for _ in tasks {
      // A child stands in for its open parent as a blocker, but does not take on that parent's own priority.
      var holders = numbers
      for _ in tasks {
        for other in tasks where holders.contains(other.number) {
          if let parent = self[other.parent], parent.isOpen { holders.insert(parent.number) }
        }
      }
      for other in tasks where other.isOpen && allBlockers(of: other).contains(where: holders.contains) {
        numbers.insert(other.number)
      }
    }
    return tasks.filter { numbers.contains($0.number) }
  }

  /// Every moment that has to come before this one.
  private func awaited(by moment: Moment) -> Set<Moment> {
    var found = Set(directlyAwaited(by: moment))
    while true {
      let more = found.union(found.flatMap(directlyAwaited))
      if more == found { return found }
      found = more
    }
  }

  private func directlyAwaited(by moment: Moment) -> [Moment] {
    switch moment {
    case .start(let number):
      guard let task = self[number] else { return [] }
      return task.blockers.map(Moment.finish) + [task.parent].compactMap(\.self).map(Moment.start)
    case .finish(let number):
      guard let task = self[number] else { return [] }
      return [.start(number)] + children(of: task).map { .finish($0.number) }
    }
  }

  // MARK: As files

  /// A task's file, with each reference in one of its spellings.
  func file(of task: Task, using random: inout SeededRandom) -> String {
    func reference(to number: Int) -> String {
      let id = self[number]?.id ?? .task(path: "missing", name: "")
      // The last has a number that is out of date.
      return random.pick(["T-\(number)", "\(number)", "T-\(number) (\(id.short))", "\(id)", "T-1 (\(id.short))"])
    }
    let date = "2026-01-0\(9 - task.ageInDays)T00:00:00.000Z"
    var lines = ["id: \(task.id)", "displayId: \(task.number)", "name: Task", "status: \(task.status.rawValue)"]
    lines += ["type: bug", "project: web"]
    if let day = task.dueDay { lines.append("due: 2031-01-\(day)") }
    if let priority = task.priority { lines.append("priority: \(priority.rawValue)") }
    if let assignee = task.assignee { lines.append("assignee: \(assignee)") }
    if let parent = task.parent { lines.append("parent: \(reference(to: parent))") }
    if !task.blockers.isEmpty { lines.append("blockedBy: [\(task.blockers.map(reference).joined(separator: ", "))]") }

    lines.append("creationDate: \(date)")
    lines.append("lastStatusChangeDate: \(date)")
    if task.isApproved { lines.append("approvalDate: \(date)") }
    if !task.isOpen { lines.append("completionDate: \(date)") }
    // A file that lacks a date is read another way than the rest.
    if random.chance(90) { lines.append("modificationDate: \(date)") }
    return "---\n" + lines.joined(separator: "\n") + "\n---\n"
  }
}
