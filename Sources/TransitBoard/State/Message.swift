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
  case openEditor(UniqueID)
  case expireNotice(serial: Int)
  case suspend
  case quit
}

/// A change to ask of the tracker.
enum Write: Equatable, Sendable {
  case add(TaskDraft)
  case edit(UniqueID, TaskEdit)
  case move(UniqueID, to: Status)
  case comment(UniqueID, String)
  case checklist(UniqueID, ChecklistEdit)
  case addProject(ProjectEdit)
  case editProject(UniqueID, ProjectEdit)
  case setSync(Bool)
  case undo
  case sync
  /// A sync that nobody asked for, which stands back if more than tasks would move.
  case backgroundSync

  var isSync: Bool { self == .sync || self == .backgroundSync }
}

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

/// A message above the bottom line. A confirmation goes by itself; the others wait for a key.
struct Notice: Sendable {
  enum Kind {
    case confirmation, warning, failure
  }

  let kind: Kind
  var lines: [Line]

  init(_ kind: Kind, _ lines: [Line]) { (self.kind, self.lines) = (kind, lines) }

  init(_ error: TransitError) { self.init(.failure, [Line(error.cause), Line(error.fix, .dim)]) }
}

/// What a key or a click asks for.
enum Action: Equatable, Sendable {
  case open(UniqueID)
  case showColumn(Board.Stage)
  case add, edit, openEditor, comment, abandonOrRestore
  case tick(position: Int)
  case search, clearSearch, sync, undo, quit
  case show(Sheet.Kind)
  case toggleProject(UniqueID)
  case clearFilter
  case addProject
  case editProject(UniqueID)
  case toggleSync
  case form(Form.Touch)
  case save, close
}
