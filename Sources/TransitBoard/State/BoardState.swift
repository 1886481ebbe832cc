import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

/// Everything that the interactive board shows.
///
/// It does no I/O: `update` answers a message with effects, and `frame` draws the state.
struct BoardState: Sendable {
  enum Dialog: Sendable {
    case sheet(Sheet)
    case form(Form)
    case picker(Picker)
  }

  /// A card under the mouse button.
  struct Grab: Sendable {
    let task: UniqueID
    /// Where on the screen the button was pressed.
    let origin: Point
    /// Where in the card it was taken.
    let offset: Point
    /// Where the mouse is now. It is nil until the mouse has moved.
    var position: Point?
  }

  /// A write that has been asked for and has not ended.
  struct PendingWrite: Sendable {
    let write: BoardWrite
    /// The form to bring back if the write fails.
    let form: Form?
  }

  // MARK: The terminal and the program

  var width: Int
  var height: Int
  var palette: Palette
  var now: Timestamp
  let zone: Zone
  /// The version that Settings shows. It is passed in, as the time is, so that snapshots of the screen outlive a release.
  let version: String

  // MARK: What has been read

  var catalog = Catalog()
  var hasLoaded = false
  var loadFailure: TransitError?
  /// The project that new tasks go to unless the user picks another.
  var usualProject: UniqueID?
  var syncState: SyncState?
  /// Why the last fetch did not reach the remote.
  var fetchObstacle: String?
  var notes: (task: UniqueID, value: Notes)?
  /// The Markdown of the open detail, kept so that a key or a frame does not parse it again.
  var renderedDetail: RenderedDetail?

  // MARK: The filter and the search

  /// False shows this checkout alone.
  var showsAllBranches = true
  var filter = BoardFilter()
  var query = TextField()
  var isSearching = false
  /// The tasks that the filter and the search leave.
  var shown = Catalog.Selection()

  // MARK: Selection and scrolling

  var selectedColumn = Board.Stage.inProgress
  /// The card that is selected in each column whenever that column is.
  var selectedRows = Columns(0)
  /// The first card in view in each column.
  var firstRows = Columns(0)
  /// The index of the first column in view.
  var firstColumn = 0
  var grab: Grab?
  /// The cards that an action applies to, in the order in which they were marked. All are among those shown.
  var marked: [UniqueID] = []
  /// Whether each card is one line.
  var isCompact: Bool
  var sortsByPriority = false
  /// What the last write was about. A new task can be selected only once it has been read.
  private var taskToSelect: UniqueID?

  // MARK: Dialogs, notices and writes

  /// The open dialogs. The last is on top.
  var dialogs: [Dialog] = []
  var notice: Notice?
  /// Counts the notices, so that an earlier one's timer does not remove a later one.
  private var noticeSerial = 0
  /// The writes under way, oldest first.
  private(set) var pending: [PendingWrite] = []
  /// A write that waits for an answer to the offer to take its task first.
  var heldWrite: PendingWrite?
  var isQuitting = false
  /// What the message being handled has asked for so far.
  var effects: [Effect] = []

  init(width: Int, height: Int, palette: Palette, now: Timestamp, zone: Zone, version: String, isCompact: Bool = false)
  {
    self.isCompact = isCompact
    self.width = width
    self.height = height
    self.palette = palette
    self.now = now
    self.zone = zone
    self.version = version
    firstColumn = layout.initialFirstColumn.index
  }

  var layout: BoardLayout { BoardLayout(width: width, height: height, isCompact: isCompact) }

  var dates: RelativeDates { RelativeDates(now: now, zone: zone) }

  var isSyncing: Bool { pending.contains { $0.write.isSync } }

  var selectedTask: TransitTask? {
    let column = shown.columns[selectedColumn]
    let row = selectedRows[selectedColumn]
    return row < column.count ? catalog.tasks[column[row]] : nil
  }

  /// The task that an action applies to: the one whose detail is on top, or else the selected one.
  var subject: TransitTask? {
    guard case .sheet(let sheet) = dialogs.last, case .detail(let id) = sheet.kind else { return selectedTask }
    return catalog.task(id)
  }

  /// The task whose detail is open, even if a form lies over it.
  var taskInDetail: TransitTask? {
    for case .sheet(let sheet) in dialogs.reversed() {
      if case .detail(let id) = sheet.kind { return catalog.task(id) }
    }
    return nil
  }

  /// Takes in a message, and returns what should be done about it.
  mutating func update(_ message: Message) -> [Effect] {
    switch message {
    case .input(let input): handle(input)
    case .resized(let width, let height): resize(width: width, height: height)
    case .loaded(let result, let now): load(result, now: now)
    case .syncState(let state): syncState = state
    case .fetched(let obstacle): fetchObstacle = obstacle
    case .notes(let task, let value): notes = (task, value)
    case .finished(let result): finish(result)
    case .notice(let notice): show(notice)
    case .noticeExpired(let serial): if serial == noticeSerial { notice = nil }
    case .syncIsDue: if pending.isEmpty, !isQuitting { start(.backgroundSync) }
    }
    renderedDetail = taskInDetail.map(renderDetail)
    defer { effects = [] }
    return effects
  }

  /// Asks for a write. A moved card changes column at once, without waiting for it.
  mutating func start(_ write: BoardWrite, from form: Form? = nil) {
    pending.append(PendingWrite(write: write, form: form))
    effects.append(.write(write))
    guard case .move(let ids, let status) = write else { return }
    refilter { [now] catalog in
      for id in ids { catalog.anticipate(status, of: id, at: now) }
    }
  }

  private mutating func resize(width: Int, height: Int) {
    self.width = width
    self.height = height
    revealSelection()
    revealFocus()
  }

  mutating func show(_ new: Notice) {
    noticeSerial += 1
    // A warning or a failure waits to be read, so it is not pushed out by what comes next.
    if let unread = notice, unread.kind != .confirmation {
      notice = unread.followed(by: new)
      return
    }
    notice = new
    if new.kind == .confirmation { effects.append(.expireNotice(serial: noticeSerial)) }
  }

  private mutating func load(_ result: Result<Catalog, TransitError>, now: Timestamp) {
    self.now = now
    var loaded = Catalog()
    switch result {
    case .success(let catalog):
      loaded = catalog
      loadFailure = nil
      filter.projects.formIntersection(catalog.projects.map(\.id))
    case .failure(let error):
      loadFailure = error
    }
    for case .move(let ids, let status) in pending.map(\.write) {
      for id in ids { loaded.anticipate(status, of: id, at: now) }
    }
    refilter { catalog in catalog = loaded }

    // If the usual columns are all empty, as in a new tracker, the board scrolls to one that has a card.
    if !hasLoaded, layout.columnCount > 1 { selectFirstCard(among: visibleStages + Board.Stage.allCases) }
    hasLoaded = true
    if let id = taskToSelect.take() { select(id) }
    if let task = taskInDetail { effects.append(.loadNotes(of: task)) }
  }

  /// Ends the oldest pending write.
  private mutating func finish(_ result: Result<Outcome, TransitError>) {
    guard !pending.isEmpty else { return }
    let finished = pending.removeFirst()
    switch result {
    case .success(let outcome):
      if finished.write.isSync { fetchObstacle = nil }
      report(outcome)
      taskToSelect = outcome.subject
      if isQuitting, pending.isEmpty { effects.append(.quit) }
    case .failure(let error):
      isQuitting = false
      guard var form = finished.form else { return show(Notice(error)) }
      form.error = error
      dialogs.append(.form(form))
    }
  }

  private mutating func report(_ outcome: Outcome) {
    if let warning = outcome.warning {
      show(Notice(.warning, outcome.lines + [Line(warning)]))
    } else if !outcome.lines.isEmpty {
      show(Notice(.confirmation, outcome.lines))
    }
  }
}
