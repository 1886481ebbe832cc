/// Tasks laid out under their parents, each with the tasks that block it.
///
/// A task's links are listed only once, however often the task comes up, so the rows grow only as the links do.
package struct PlanTree: Sendable {
  package enum Role: Sendable {
    case root, child, blocker
  }

  package enum Subject: Sendable {
    case task(TransitTask)
    /// A blocker that is not here.
    case broken(TaskLink)
  }

  package struct Row: Sendable {
    package let role: Role
    package let subject: Subject
    /// For each level below the root down to this row's, whether more rows follow on that level.
    package let levelsContinue: [Bool]
    /// Whether the task has links that are listed in another place.
    package var continuesElsewhere = false
  }

  /// Past this depth a branch starts again at the left, so that a long chain stays on the screen.
  private static let deepestLevel = 12

  package private(set) var rows: [Row] = []
  /// Each task in the rows, once.
  package private(set) var tasks: [TransitTask] = []
  /// How many open tasks are left out of a tree of everything, because they have no links.
  package private(set) var unlinkedCount = 0

  private let tasksByID: [UniqueID: TransitTask]
  private var childrenByID: [UniqueID: [TransitTask]] = [:]
  private var listed: Set<UniqueID> = []
  private var expanded: Set<UniqueID> = []
  /// The tasks that have a place as a root or a child, and so are not expanded where they come up as a blocker.
  private var placed: Set<UniqueID> = []

  /// - Parameter root: The task at the top. Nil takes every open task that has a link.
  package init(of all: [TransitTask], root: UniqueID?) {
    tasksByID = Dictionary(all.map { ($0.id, $0) }) { first, _ in first }
    for task in all {
      if let parent = task.parent?.foundID { childrenByID[parent, default: []].append(task) }
    }
    if let root {
      add([tasksByID[root]].compactMap(\.self))
      return
    }
    let open = all.filter(\.isOpen)
    add(open.filter(isAtTop))
    // The tasks of a cycle have no top.
    for task in open where hasLinksToList(task) && !expanded.contains(task.id) { add([task]) }
    unlinkedCount = open.count { !listed.contains($0.id) }
  }

  private func isAtTop(_ task: TransitTask) -> Bool {
    let hasOpenParent = task.parent?.foundID.flatMap { tasksByID[$0] }?.isOpen == true
    if hasOpenParent { return false }
    return task.children.total > 0 || (!task.blockers.isEmpty && task.relations.dependentCount == 0)
  }

  private func hasLinksToList(_ task: TransitTask) -> Bool {
    task.children.total > 0 || (task.isOpen && !task.blockers.isEmpty)
  }

  private mutating func add(_ roots: [TransitTask]) {
    place(roots)
    var queue = roots[...]
    while let root = queue.popFirst() {
      guard !expanded.contains(root.id) else { continue }
      var pending = [Row(role: .root, subject: .task(root), levelsContinue: [])]
      while var row = pending.popLast() {
        defer { rows.append(row) }
        guard case .task(let task) = row.subject else { continue }
        if listed.insert(task.id).inserted { tasks.append(task) }
        let isSettled = row.role == .blocker && !task.isOpen
        guard row.role == .root || hasLinksToList(task), !isSettled else { continue }

        let hasOtherPlace = row.role == .blocker && placed.contains(task.id)
        if hasOtherPlace || expanded.contains(task.id) {
          row.continuesElsewhere = true
        } else if row.levelsContinue.count == Self.deepestLevel {
          row.continuesElsewhere = true
          queue.insert(task, at: queue.startIndex)
        } else {
          expanded.insert(task.id)
          pending += rows(under: task, at: row.levelsContinue).reversed()
        }
      }
    }
  }

  /// Notes that these tasks and all below them will be listed in their places.
  private mutating func place(_ roots: [TransitTask]) {
    var pending = roots
    while let task = pending.popLast() {
      if placed.insert(task.id).inserted { pending += childrenByID[task.id] ?? [] }
    }
  }

  private func rows(under task: TransitTask, at levels: [Bool]) -> [Row] {
    var entries: [(role: Role, subject: Subject)] = []
    for link in task.blockers where task.isOpen || levels.isEmpty {
      let blocker = link.foundID.flatMap { tasksByID[$0] }
      entries.append((.blocker, blocker.map(Subject.task) ?? .broken(link)))
    }
    for child in childrenByID[task.id] ?? [] { entries.append((.child, .task(child))) }
    return entries.enumerated().map { index, entry in
      Row(role: entry.role, subject: entry.subject, levelsContinue: levels + [index < entries.count - 1])
    }
  }
}
