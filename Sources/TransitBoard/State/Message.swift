import Terminal
import TransitKit

/// Something that has happened. The board's state changes in answer to these and to nothing else.
enum Message: Sendable {
  case input(Input)
  case resized(width: Int, height: Int)
  case loaded(Result<Catalog, TransitError>, now: Timestamp)
  case syncState(SyncState)
  /// The background fetch has ended, with the reason if the remote could not be reached.
  case fetched(obstacle: String?)
  case notes(of: UniqueID, Notes)
  /// The oldest pending write has ended.
  case finished(Result<Outcome, TransitError>)
  case notice(Notice)
  case noticeExpired(serial: Int)
  /// Under `transit.autoCommit`, there is something to sync and nothing but tasks would move.
  case syncIsDue
}

/// Something that the state wants done.
enum Effect: Equatable, Sendable {
  case write(Write)
  case loadNotes(of: TransitTask)
  case fetch
  case show(allBranches: Bool)
  case openEditor(UniqueID)
  case expireNotice(serial: Int)
  case suspend
  case quit
}

/// A change to ask of the tracker.
indirect enum Write: Equatable, Sendable {
  case add(TaskDraft)
  case edit(UniqueID, TaskEdit)
  case move(UniqueID, to: Status)
  case comment(UniqueID, String)
  case checklist(UniqueID, ChecklistEdit)
  case take(UniqueID)
  /// Takes a task's latest version, and then makes a write to it.
  case afterTaking(UniqueID, Write)
  case addProject(ProjectEdit)
  case editProject(UniqueID, ProjectEdit)
  case setSync(Bool)
  case undo
  case sync
  /// A sync that nobody asked for, which stands back if more than tasks would move.
  case backgroundSync

  /// The task that it changes.
  var task: UniqueID? {
    switch self {
    case .edit(let id, _), .move(let id, _), .comment(let id, _), .checklist(let id, _): id
    default: nil
    }
  }

  var isSync: Bool { self == .sync || self == .backgroundSync }
}

/// What came of a write that succeeded.
struct Outcome: Sendable {
  var lines: [Line]
  /// Something that the user should read, although the write was made.
  var warning: String?
  /// The task to select.
  var subject: UniqueID?
}

/// What the detail shows of a task besides its own file.
struct Notes: Sendable {
  var comments: [TaskComment] = []
  var history: [HistoryEntry] = []
}
