import UnicodeText

/// What the graph tells about one task.
extension TaskGraph {
  /// - Parameter line: Gives the line of a key in the task's file. It is asked only if there is a notice to give.
  package func relations(of task: TransitTask, line: (FieldKey) -> Int) -> Relations {
    var relations = Relations()
    guard let position = index.position(of: task.id) else { return relations }
    if let stated = nodes[position].links {
      if let text = task[.parent] { relations.parent = link(stated.parent, spelled: text) }
      relations.blockers = zip(stated.blockers, task[.blockedBy] ?? []).map { link($0, spelled: $1) }
    }
    relations.children = countChildren(of: position)
    relations.isBlocked = isBlocked[position] && task.isOpen
    relations.isInCycle = cycles.includes(position)
    relations.dependentCount = dependentCounts[position]
    if let source = inheritedFrom[position] {
      let priority = nodes[source].ownPriority
      if priority.rank < (task[.priority] ?? .ordinary).rank {
        relations.inherited = Relations.InheritedPriority(priority: priority, source: nodes[source].reference)
      }
    }
    for (key, cause, fix) in remarks(on: task, at: position, with: relations) {
      relations.notices.append(Problem(path: task.path, line: key.map(line) ?? 1, field: key, cause: cause, fix: fix))
    }
    return relations
  }

  /// Refuses a change that has given a task a link through which it waits for itself.
  ///
  /// A cycle that was there before does not stand in the way of other changes.
  package func refuseCycle(through task: TransitTask, unlessIn earlier: TaskGraph) throws(TransitError) {
    guard let position = index.position(of: task.id), cycles.includes(position) else { return }
    let earlierPosition = earlier.index.position(of: task.id)
    let earlierParent = earlierPosition.flatMap { earlier.parents[$0] }.map { earlier.nodes[$0].id }
    let earlierBlockers = Set(earlierPosition.map { earlier.blockers[$0].map { earlier.nodes[$0].id } } ?? [])

    var added = blockers[position].filter { !earlierBlockers.contains(nodes[$0].id) }
      .map { Cycles.Link.blocker($0, of: position) }
    if let parent = parents[position], nodes[parent].id != earlierParent { added.append(.parent(parent, of: position)) }
    guard let path = added.lazy.compactMap(cycles.path).first else { return }

    let passesThroughParent = zip(path, path.dropFirst()).contains { parents[$0] == $1 || parents[$1] == $0 }
    let reason = passesThroughParent ? "A parent waits for its sub-tasks, and they wait for its blockers. " : ""
    throw TransitError(
      cycle: path.map { (nodes[$0].id, nodes[$0].reference.label) },
      fix: reason + "Remove one of those links first, with `--unblock` or `--parent none`. Nothing was changed.")
  }

  private func link(_ reference: TaskReference?, spelled text: String) -> TaskLink {
    let target: TaskLink.Target
    switch index.find(reference) {
    case .one(let position):
      let node = nodes[position]
      return TaskLink(id: node.id, number: node.number, target: .found(node.status), text: text)
    case .none: target = .missing
    case .several: target = .ambiguous
    case .unusable: target = .unusable
    }
    return TaskLink(id: reference?.id, number: reference?.number, target: target, text: text)
  }

  private func countChildren(of position: Int) -> ChildCounts {
    var counts = ChildCounts()
    for child in children[position] {
      counts.total += 1
      if nodes[child].status == .done { counts.done += 1 }
      if nodes[child].status == .abandoned { counts.abandoned += 1 }
    }
    return counts
  }

  // MARK: Notices

  private typealias Remark = (key: FieldKey?, cause: String, fix: String)

  /// A text that is no reference has its notice from the file already.
  private func remarks(on task: TransitTask, at position: Int, with relations: Relations) -> [Remark] {
    var remarks: [Remark] = []
    if let parent = relations.parent, let trouble = Self.trouble(with: parent) {
      remarks.append((TaskField.parent.key, "The parent \(parent.text) \(trouble).", task.howToRemoveParent))
    }
    for blocker in relations.blockers {
      guard let trouble = Self.trouble(with: blocker) else { continue }
      remarks.append((TaskField.blockedBy.key, "The blocker \(blocker.text) \(trouble).", task.howToRemove(blocker)))
    }
    if relations.isInCycle { remarks.append(remark(onCycleOf: task, at: position, with: relations)) }
    return remarks
  }

  private static func trouble(with link: TaskLink) -> String? {
    switch link.target {
    case .missing: "is not in this tracker, or is on another branch"
    case .ambiguous: "could be several tasks"
    case .found, .unusable: nil
    }
  }

  private func remark(onCycleOf task: TransitTask, at position: Int, with relations: Relations) -> Remark {
    let cause = "\(task.label) is in a cycle, through its"
    for link in relations.blockers {
      guard let blocker = link.foundID.flatMap(index.position), cycles.includes(.blocker(blocker, of: position)) else {
        continue
      }
      return (TaskField.blockedBy.key, "\(cause) blocker \(link.label).", task.howToRemove(link))
    }
    if let parent = parents[position], cycles.includes(.parent(parent, of: position)) {
      return (TaskField.parent.key, "\(cause) parent \(nodes[parent].reference.label).", task.howToRemoveParent)
    }
    return (nil, "\(cause) sub-tasks.", "`transit tree \(task.label)` shows the links, of which one has to go.")
  }
}

extension TransitTask {
  /// A sentence with the command that takes a blocker off this task.
  package func howToRemove(_ blocker: TaskLink) -> String {
    "To remove it, run `transit edit \(label) --unblock \(blocker.label)`."
  }

  fileprivate var howToRemoveParent: String { "To remove it, run `transit edit \(label) --parent none`." }
}
