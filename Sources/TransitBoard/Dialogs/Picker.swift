import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// A short list that narrows as the user types, to set one thing on some tasks.
struct Picker: Sendable {
  enum Subject: Equatable, Sendable {
    case status
    case field(Field)
  }

  struct Option: Sendable {
    /// As the user would type it.
    let value: String
    let line: Line
    /// Whether every task has the value already. Choosing an item of a collection then takes it out.
    var isSet = false
    /// What typing is compared with, the likeliest first.
    let spellings: [String]
  }

  let subject: Subject
  let tasks: [TransitTask]
  private let options: [Option]
  private(set) var input = TextField()
  private(set) var shown: [Option]
  private(set) var cursor = 0

  private static let mostRows = 8

  init(_ subject: Subject, for tasks: [TransitTask], in catalog: Catalog) {
    self.subject = subject
    self.tasks = tasks
    options =
      switch subject {
      case .status: Self.statusOptions(for: tasks)
      case .field(let field): Self.options(of: field, for: tasks, in: catalog)
      }
    shown = options
  }

  mutating func press(_ key: Key) {
    switch key {
    case .arrow(.down), .tab, .control("n"): moveCursor(by: 1)
    case .arrow(.up), .backTab, .control("p"): moveCursor(by: -1)
    default: if input.handle(key, width: .max) { narrow() }
    }
  }

  mutating func insert(_ text: String) {
    input.insert(text)
    narrow()
  }

  mutating func moveCursor(by step: Int) { cursor = max(0, min(cursor + step, shown.count - 1)) }

  /// The write for the option at this place. Nil if there is none.
  func write(choosing index: Int, today: Day) throws(TransitError) -> BoardWrite? {
    guard shown.indices.contains(index) else { return nil }
    let option = shown[index]
    let ids = tasks.map(\.id)
    guard case .field(let field) = subject else { return .move(ids, to: try Status(typed: option.value)) }
    var request = EditRequest(today: today)
    if !field.isCollection {
      try request.set(field, to: option.value)
    } else if option.isSet {
      request.changeItems(of: field, adding: [], removing: [option.value])
    } else {
      request.changeItems(of: field, adding: [option.value])
    }
    return .edit(ids, request.edit)
  }

  // MARK: Narrowing

  /// What starts with the text comes first, then the text itself as a new value, and then what only has it somewhere.
  private mutating func narrow() {
    let typed = input.text.trimmed
    let wanted = typed.searchFolded
    cursor = 0
    guard !wanted.isEmpty else {
      shown = options
      return
    }
    var exact: [Option] = []
    var starting: [Option] = []
    var others: [Option] = []
    for option in options {
      if option.spellings.contains(wanted) {
        exact.append(option)
      } else if option.spellings.contains(where: { $0.hasPrefix(wanted) }) {
        starting.append(option)
      } else if option.spellings.contains(where: { $0.contains(wanted) }) {
        others.append(option)
      }
    }
    var new: [Option] = []
    if case .field(let field) = subject, field.kind == .text || field.kind == .set, exact.isEmpty {
      new = [Option(value: typed, line: Line(typed) + Line("  new", .dim), spellings: [])]
    }
    shown = exact + starting + new + others
  }

  // MARK: The options

  private static func statusOptions(for tasks: [TransitTask]) -> [Option] {
    Status.allCases.map { status in
      Option(
        value: status.rawValue, line: status.line, isSet: tasks.allSatisfy { $0.status == status },
        spellings: [status.rawValue])
    }
  }

  private static func options(of field: Field, for tasks: [TransitTask], in catalog: Catalog) -> [Option] {
    guard !field.holdsLinks else { return taskOptions(of: field, for: tasks, in: catalog) }
    var options = catalog.suggestions(for: field).map { text in
      let line = (try? field.value(stated: text)).map(field.line) ?? Line(text)
      let isSet = tasks.allSatisfy { $0.fields[field.key]?.texts.contains { $0.itemKey == text.itemKey } == true }
      return Option(value: text, line: line, isSet: isSet, spellings: [text.searchFolded])
    }
    if !field.isCollection { options.append(Option(value: "none", line: Line("none", .dim), spellings: ["none"])) }
    return options
  }

  /// The tasks that are linked already come first, so that they can be taken out.
  private static func taskOptions(of field: Field, for tasks: [TransitTask], in catalog: Catalog) -> [Option] {
    let own = Set(tasks.map(\.id))
    let linked = tasks.map { Set($0.links(in: field).compactMap(\.foundID)) }
    let options = catalog.tasks.compactMap { other -> Option? in
      let isSet = linked.allSatisfy { $0.contains(other.id) }
      guard isSet || (other.isOpen && !own.contains(other.id)) else { return nil }
      let spellings = [other.label.searchFolded, other.number.map(String.init) ?? "", other.name.searchFolded]
      return Option(value: other.id.description, line: other.summaryLine, isSet: isSet, spellings: spellings)
    }
    return options.filter(\.isSet) + options.filter { !$0.isSet }
  }

  // MARK: How it looks

  func page(width: Int) -> Page {
    let (lines, caret) = input.layout(width: max(2, width - 2))
    var rows = [Row(Line("› ", .accent) + (input.text.isEmpty ? Line("Type to narrow", .dim) : Line(lines[caret.y])))]
    let first = max(0, cursor - Self.mostRows + 1)
    for index in shown.indices.dropFirst(first).prefix(Self.mostRows) {
      let mark = shown[index].isSet ? Line("✓ ", Style(.green)) : "  "
      let line = (Line(index == cursor ? "❯ " : "  ", .accent) + mark + shown[index].line).fitted(to: width)
      rows.append(Row(index == cursor ? line.onGrey : line, action: .pick(index)))
    }
    if shown.isEmpty { rows.append(Row(Line(options.isEmpty ? "Type a new one." : "Nothing matches.", .dim))) }
    // The dialog keeps its size while the list narrows.
    let height = 1 + max(1, min(options.count + 1, Self.mostRows))
    rows += repeatElement(Row(), count: max(0, height - rows.count))

    let whose = tasks.count == 1 ? tasks[0].label + " " + tasks[0].name : tasks.count.counting("task")
    var page = Page(
      title: Line(title, .bold) + Line(" · " + whose), rows: rows, buttons: [Button(.enter, "Set", .pick(cursor))])
    page.caret = 2 + caret.x
    return page
  }

  private var title: String {
    guard case .field(let field) = subject else { return "Status" }
    return field.label
  }
}
