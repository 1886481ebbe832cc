import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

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
  case write(BoardWrite)
  case loadNotes(of: TransitTask)
  case fetch
  case show(allBranches: Bool)
  /// Nil is the order that the board was opened with.
  case sort(TaskQuery.Order?)
  case openEditor(UniqueID)
  case expireNotice(serial: Int)
  case suspend
  case quit
}

/// What the detail shows of a task besides its own file.
struct Notes: Sendable {
  var comments: [TaskComment] = []
  var history: [HistoryEntry] = []
}
