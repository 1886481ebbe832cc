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
  /// The tasks that have a row so far.
  private var shown: Set<UniqueID> = []
  /// The tasks whose blockers and children have rows so far.
  private var withLinksShown: Set<UniqueID> = []
  /// The tasks that get a row as a root or a child. Their links are listed there, and not where they block another.
  private var withOwnRow: Set<UniqueID> = []

  /// - Parameter root: The task at the top. Nil takes every open task that has a link.
  package init(of all: [TransitTask], root: UniqueID?) {
    tasksByID = Dictionary(all.map { ($0.id, $0) }) { first, _ in first }
    for task in all {
      if let parent = task.parent?.foundID { childrenByID[parent, default: []].append(task) }
    }
    if let root {
      if let task = tasksByID[root] { addTrees(of: [task]) }
      return
    }
    let unfinished = all.filter(\.hasWorkLeft)
    addTrees(of: unfinished.filter(isAtTop))
    // The tasks of a cycle have no top.
    for task in unfinished where hasLinksToList(task) && !withLinksShown.contains(task.id) { addTrees(of: [task]) }
    unlinkedCount = all.count { $0.isOpen && !shown.contains($0.id) }
  }

  private func isAtTop(_ task: TransitTask) -> Bool {
    if let parent = task.parent?.foundID, tasksByID[parent]?.hasWorkLeft == true { return false }
    if task.children.total > 0 || task.parent != nil { return true }
    return !task.blockers.isEmpty && task.relations.dependentCount == 0
  }

  private func hasLinksToList(_ task: TransitTask) -> Bool {
    task.children.total > 0 || (task.isOpen && !task.blockers.isEmpty)
  }

  private mutating func addTrees(of roots: [TransitTask]) {
    var below = roots
    while let task = below.popLast() {
      if withOwnRow.insert(task.id).inserted { below += childrenByID[task.id] ?? [] }
    }
    var pendingRoots = Array(roots.reversed())
    while let root = pendingRoots.popLast() {
      if !withLinksShown.contains(root.id) { pendingRoots += addTree(of: root).reversed() }
    }
  }

  /// Returns the tasks that lie too deep, and have to become roots of their own.
  private mutating func addTree(of root: TransitTask) -> [TransitTask] {
    var tooDeep: [TransitTask] = []
    var pending = [Row(role: .root, subject: .task(root), levelsContinue: [])]
    while var row = pending.popLast() {
      if case .task(let task) = row.subject {
        if shown.insert(task.id).inserted { tasks.append(task) }
        switch placeOfLinks(of: task, in: row) {
        case .nowhere:
          break
        case .elsewhere:
          row.continuesElsewhere = true
        case .underNewRoot:
          row.continuesElsewhere = true
          tooDeep.append(task)
        case .here:
          withLinksShown.insert(task.id)
          pending += rows(under: task, in: row).reversed()
        }
      }
      rows.append(row)
    }
    return tooDeep
  }

  private enum PlaceOfLinks {
    case nowhere, here, elsewhere, underNewRoot
  }

  private func placeOfLinks(of task: TransitTask, in row: Row) -> PlaceOfLinks {
    if row.role == .root { return .here }
    let isClosedBlocker = row.role == .blocker && !task.isOpen
    if isClosedBlocker || !hasLinksToList(task) { return .nowhere }
    if withLinksShown.contains(task.id) { return .elsewhere }
    if row.role == .blocker, withOwnRow.contains(task.id) { return .elsewhere }
    return row.levelsContinue.count == Self.deepestLevel ? .underNewRoot : .here
  }

  private func rows(under task: TransitTask, in row: Row) -> [Row] {
    var entries: [(role: Role, subject: Subject)] = []
    if task.hasWorkLeft || row.role == .root {
      for link in task.blockers {
        let blocker = link.foundID.flatMap { tasksByID[$0] }
        entries.append((.blocker, blocker.map(Subject.task) ?? .broken(link)))
      }
    }
    for child in childrenByID[task.id] ?? [] { entries.append((.child, .task(child))) }
    return entries.enumerated().map { index, entry in
      let hasLaterSibling = index < entries.count - 1
      return Row(role: entry.role, subject: entry.subject, levelsContinue: row.levelsContinue + [hasLaterSibling])
    }
  }
}

extension TransitTask {
  /// A closed task can still have open children, and its blockers hold those up.
  fileprivate var hasWorkLeft: Bool { isOpen || children.open > 0 }
}
