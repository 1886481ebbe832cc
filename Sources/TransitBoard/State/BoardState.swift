import Terminal
import TransitKit
import TransitPresentation

/// Everything that the interactive board shows. It does no I/O: `update` answers a message with effects, and `frame`
/// draws it.
struct BoardState: Sendable {
  enum Dialog: Sendable {
    case sheet(Sheet)
    case form(Form)
  }

  /// A card under the mouse button.
  struct Grab: Sendable {
    let task: UniqueID
    let origin: Point
    /// Where in the card it was taken.
    let offset: Point
    /// Nil until the mouse has moved.
    var position: Point?
  }

  var width: Int
  var height: Int
  var palette: Palette
  var now: Timestamp
  let zone: Zone
  let version: String
  /// The project that new tasks go to unless the user picks another.
  var usualProject: UniqueID?

  var catalog = Catalog()
  var shown = Catalog.Selection()
  var hasLoaded = false
  /// What the last write was about. A new task can be selected only once it has been read.
  private var taskToSelect: UniqueID?
  var loadFailure: TransitError?
  var syncState: SyncState?
  var fetchObstacle: String?
  var notes: (task: UniqueID, value: Notes)?

  var chosenProjects: Set<UniqueID> = []
  var query = TextField()
  var isSearching = false

  var column = Board.Stage.inProgress
  var rows = Columns(0)
  /// The first card in view in each column, and the first column in view.
  var firstRows = Columns(0)
  var firstColumn = 0
  var grab: Grab?

  /// The last is on top.
  var dialogs: [Dialog] = []
  var notice: Notice?
  var noticeSerial = 0
  /// The writes under way, oldest first, each with the form to bring back if it fails.
  var pending: [(write: Write, form: Form?)] = []
  var isQuitting = false
  var effects: [Effect] = []

  init(width: Int, height: Int, palette: Palette, now: Timestamp, zone: Zone, version: String) {
    (self.width, self.height, self.palette, self.now, self.zone) = (width, height, palette, now, zone)
    self.version = version
    firstColumn = [3, 2, 1, 1, 0][layout.columnCount - 1]
  }

  var layout: BoardLayout { BoardLayout(width: width, height: height) }

  var dates: RelativeDates { RelativeDates(now: now, zone: zone) }

  var selectedTask: TransitTask? {
    shown.columns[column].dropFirst(rows[column]).first.map { catalog.tasks[$0] }
  }

  /// The task whose detail is open, else the selected one.
  var subject: TransitTask? {
    guard case .sheet(let sheet) = dialogs.last, case .detail(let id) = sheet.kind else { return selectedTask }
    return catalog.task(id)
  }

  mutating func update(_ message: Message) -> [Effect] {
    switch message {
    case .input(let input): handle(input)
    case .resized(let width, let height):
      (self.width, self.height) = (width, height)
      revealSelection()
      revealFocus()
    case .loaded(let result, let now): load(result, now: now)
    case .syncState(let state): syncState = state
    case .fetched(let obstacle): fetchObstacle = obstacle
    case .notes(let task, let value): notes = (task, value)
    case .finished(let result): finish(result)
    case .notice(let notice): show(notice)
    case .noticeExpired(let serial): if serial == noticeSerial { notice = nil }
    case .syncIsDue: if pending.isEmpty, !isQuitting { start(.backgroundSync) }
    }
    defer { effects = [] }
    return effects
  }

  mutating func show(_ new: Notice) {
    noticeSerial += 1
    // What waits to be read is not pushed out by what comes next.
    if let old = notice, old.kind != .confirmation {
      notice = Notice(
        new.kind == .failure ? .failure : old.kind, old.lines.filter { !new.lines.contains($0) } + new.lines)
    } else {
      notice = new
      if new.kind == .confirmation { effects.append(.expireNotice(serial: noticeSerial)) }
    }
  }

  mutating func start(_ write: Write, from form: Form? = nil) {
    pending.append((write, form))
    effects.append(.write(write))
    guard case .move(let id, let status) = write else { return }
    refilter { [now] in $0.anticipate(status, of: id, at: now) }
  }

  private mutating func load(_ result: Result<Catalog, TransitError>, now: Timestamp) {
    var new = Catalog()
    switch result {
    case .success(let catalog): (new, loadFailure) = (catalog, nil)
    case .failure(let error): loadFailure = error
    }
    self.now = now
    for case .move(let id, let status) in pending.map(\.write) { new.anticipate(status, of: id, at: now) }
    if loadFailure == nil { chosenProjects.formIntersection(new.projects.map(\.id)) }
    refilter { $0 = new }
    if !hasLoaded, layout.columnCount > 1 { selectFirstCard() }
    if let id = taskToSelect.take() { select(id) }
    hasLoaded = true
    for case .sheet(let sheet) in dialogs {
      if case .detail(let id) = sheet.kind, let task = catalog.task(id) { effects.append(.loadNotes(of: task)) }
    }
  }

  private mutating func finish(_ result: Result<Outcome, TransitError>) {
    guard !pending.isEmpty else { return }
    let (write, form) = pending.removeFirst()
    switch result {
    case .success(let outcome):
      if write.isSync { fetchObstacle = nil }
      let lines = outcome.lines + [outcome.warning].compactMap { $0.map { Line($0) } }
      if !lines.isEmpty { show(Notice(outcome.warning == nil ? .confirmation : .warning, lines)) }
      taskToSelect = outcome.subject
      if isQuitting, pending.isEmpty { effects.append(.quit) }
    case .failure(let error):
      isQuitting = false
      guard var form else { return show(Notice(error)) }
      form.error = error
      dialogs.append(.form(form))
    }
  }
}
