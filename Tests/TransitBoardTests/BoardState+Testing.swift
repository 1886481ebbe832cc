import Terminal
import Testing
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

@testable import TransitBoard

/// What a terminal sends for some keys.
enum Keys {
  static let enter = "\r"
  static let tab = "\t"
  static let escape = "\u{1B}"
  static let clearField = "\u{15}"

  /// A mouse report, whose cells are counted from 1.
  static func mouse(button: Int, x: Int, y: Int, isRelease: Bool = false) -> String {
    "\(escape)[<\(button);\(x);\(y)\(isRelease ? "m" : "M")"
  }
}

extension BoardState {
  init(width: Int = 120, height: Int = 30, tasks: [TransitTask] = Sample.tasks, projects: [Project] = Sample.projects) {
    self.init(width: width, height: height, palette: Palette(.sixteen), now: Sample.now, zone: .utc, version: "1.2.3")
    load(tasks, projects: projects)
    var sync = SyncState()
    sync.upstream = "origin/main"
    sync.uncommitted = 2
    _ = update(.syncState(sync))
  }

  var text: String { frame.canvas.text }

  var screenLines: [Substring] { text.split(separator: "\n", omittingEmptySubsequences: false) }

  mutating func load(
    _ tasks: [TransitTask], projects: [Project] = Sample.projects, order: TaskQuery.Order? = nil,
    comments: [UniqueID: [TaskComment]] = [:]
  ) {
    let graph = TaskGraph(tasks.map(TaskGraph.Node.init))
    let related = tasks.map { task in
      var task = task
      task.relations = graph.relations(of: task) { _ in 1 }
      return task
    }
    var viewpoint = Viewpoint(projects: projects, today: Sample.now.wallClock(in: .utc).day)
    viewpoint.readiness.actor = "Tester"
    var contents = TaskReader.Contents(tasks: related, viewpoint: viewpoint, graph: graph)
    contents.comments = comments
    let catalog = Catalog(contents, now: Sample.now, order: order)
    _ = update(.loaded(.success(catalog), now: Sample.now))
  }

  /// Feeds the board what a terminal would send, and returns the writes that it asks for.
  @discardableResult
  mutating func type(_ keys: String) -> [BoardWrite] {
    var decoder = InputDecoder()
    var writes: [BoardWrite] = []
    for input in decoder.decode(Array(keys.utf8)) + decoder.flush() {
      for case .write(let write) in update(.input(input)) { writes.append(write) }
    }
    return writes
  }

  /// The board after these keys.
  func typing(_ keys: String) -> BoardState {
    var board = self
    board.type(keys)
    return board
  }

  /// Presses Tab until the focus is in the form's field that has `label` beside it, above it or in it.
  mutating func tab(to label: String) throws {
    let mostFields = 50
    for _ in 0..<mostFields where !isFocused(on: label) { type(Keys.tab) }
    try #require(isFocused(on: label), "The form has no field \(label):\n\(text)")
  }

  /// Presses on one label and lets go on another, and returns the writes that the board asks for.
  @discardableResult
  mutating func click(_ label: String, releasingOn other: String? = nil) throws -> [BoardWrite] {
    let start = try #require(point(of: label), "The screen lacks \(label):\n\(text)")
    let end = try #require(point(of: other ?? label), "The screen lacks \(other ?? label):\n\(text)")
    let press = Keys.mouse(button: 0, x: start.x + 1, y: start.y + 1)
    let drag = Keys.mouse(button: 32, x: end.x + 1, y: end.y + 1)
    let release = Keys.mouse(button: 0, x: end.x + 1, y: end.y + 1, isRelease: true)
    return type(press + drag + release)
  }

  private func isFocused(on label: String) -> Bool {
    guard case .form(let form) = dialogs.last else { return false }
    let page = page(of: form)
    func text(ofRow row: Int) -> String { page.row(row).line.rendered(for: Palette(.none)) }
    if text(ofRow: page.focusRow).contains(label) { return true }
    return page.focusRow > 0 && text(ofRow: page.focusRow - 1) == label
  }

  /// Where the screen first shows `label`.
  private func point(of label: String) -> Point? {
    for (y, line) in screenLines.enumerated() {
      guard let range = line.firstRange(of: label) else { continue }
      return Point(x: String(line[..<range.lowerBound]).displayWidth, y: y)
    }
    return nil
  }
}
