import TransitKit

/// A change that a person asks for on a board, in the terminal or in the browser.
///
/// One that names several tasks is a single change to their files, which one `undo` takes back.
package indirect enum BoardWrite: Equatable, Sendable {
  case add(TaskDraft)
  case edit([UniqueID], TaskEdit)
  case move([UniqueID], to: Status)
  case comment([UniqueID], String)
  case checklist(UniqueID, ChecklistEdit)
  case approve([UniqueID])
  case reject([UniqueID], comment: String)
  case claim([UniqueID])
  case release([UniqueID])
  /// Without a branch, it takes the latest version.
  case take(UniqueID, from: String?)
  /// Takes the latest versions of some tasks, and then makes a write.
  case afterTaking([UniqueID], BoardWrite)
  case addProject(ProjectEdit)
  case editProject(UniqueID, ProjectEdit)
  case addMilestone(MilestoneEdit)
  case editMilestone(String, MilestoneEdit)
  case setSync(Bool)
  case setCompact(Bool)
  case undo
  case sync
  /// A sync that nobody asked for, which stands back if more than tasks would move.
  case backgroundSync

  /// Those of its tasks that it would change in an older version, or not find, unless they are taken first.
  ///
  /// Approving, rejecting, claiming and releasing go to the latest version by themselves.
  package func tasksToTake(lookingUp task: (UniqueID) -> TransitTask?) -> [TransitTask] {
    switch self {
    case .edit(let ids, _), .move(let ids, _): ids.compactMap(task).filter { $0.presence != .here }
    case .checklist(let id, _): [id].compactMap(task).filter { $0.presence != .here }
    // A comment is no write to the task's file, and only needs the task to be here.
    case .comment(let ids, _): ids.compactMap(task).filter { $0.presence == .onlyElsewhere }
    default: []
    }
  }

  package var isSync: Bool { self == .sync || self == .backgroundSync }
}
