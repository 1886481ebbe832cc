import Markdown
import TransitStore
import UnicodeText

/// Changes to the task-list items in a task's body. Additions come first, so a new item can be ticked at once.
package struct ChecklistEdit: Equatable, Sendable {
  package enum Item: Equatable, Sendable {
    /// Its text, or a part that only it has. Case and accents count only if they must.
    case text(String)
    /// Its place, counted from 1, or else its text.
    case typed(String)
    /// The item as the caller saw it at a place, counted from 0. If the list has changed since, its text finds it.
    case seen(String, at: Int)
    case all
  }

  package var add: [String]
  package var check: [Item]
  package var uncheck: [Item]

  package init(add: [String] = [], check: [Item] = [], uncheck: [Item] = []) {
    (self.add, self.check, self.uncheck) = (add, check, uncheck)
  }
}

extension Tracker {
  /// Adds, ticks and unticks items. No other byte of the body changes, and if one item cannot be found none does.
  @discardableResult
  package func editChecklist(of reference: String, _ edit: ChecklistEdit) throws -> TaskChange {
    try autoCommitting(
      transact(.user) { transaction in
        let entry = try find(reference, in: transaction.snapshot)
        let stamped = try transaction.stamped(entry)
        var document = stamped.document
        try Self.add(edit.add.map(\.trimmed), to: &document, of: entry.task)
        let items = try Self.reading(entry.task) { try ChecklistItem.read(from: document.body) }
        var finder = ChecklistFinder(items: items, task: entry.task)
        let check = try finder.find(edit.check)
        let uncheck = try finder.find(edit.uncheck)
        let unticked = Set(uncheck.map(\.markOffset))
        if let both = check.first(where: { unticked.contains($0.markOffset) }) {
          throw TransitError(
            .invalidInput, "\(both.text.quoted) is both ticked and unticked.", fix: "Ask for one or the other.")
        }
        for item in check where !item.isChecked { document.body[item.markOffset] = UInt8(ascii: "x") }
        for item in uncheck where item.isChecked { document.body[item.markOffset] = UInt8(ascii: " ") }
        guard document.body != stamped.document.body else { return TaskChange(before: entry.task, after: entry.task) }
        let file = try TaskFile(document, path: stamped.path, zone: context.zone).touched(at: transaction.now)
        transaction.summary = "Edit the checklist of \(entry.task.label)"
        return TaskChange(before: entry.task, after: transaction.write(file, over: entry, undoTarget: stamped))
      })
  }

  private static func add(_ texts: [String], to document: inout Document, of task: TransitTask) throws {
    guard !texts.isEmpty else { return }
    if let text = texts.first(where: { $0.isEmpty || $0.contains(where: \.isNewline) }) {
      throw TransitError(
        .invalidInput, "The item \(text.quoted) is blank or has a line break.", fix: "Give it one line of text.")
    }
    let body = try reading(task) { try ChecklistItem.adding(texts, to: document.body, lineEnd: document.lineEnd) }
    guard let body else {
      throw TransitError(
        .invalidFile, "\(task.path) ends inside a code or HTML block, where an item would not count.",
        fix: "Close that block.")
    }
    document.body = body
  }

  private static func reading<Value>(_ task: TransitTask, _ read: () throws -> Value) throws -> Value {
    do {
      return try read()
    } catch let limit as MarkdownLimit {
      throw TransitError(task, past: limit)
    }
  }
}

extension TransitTask {
  /// Why the checklist reads as empty although the description may hold one.
  package var checklistError: TransitError? {
    do {
      _ = try ChecklistItem.read(from: Array(description.utf8))
      return nil
    } catch {
      return TransitError(self, past: error)
    }
  }
}

extension TransitError {
  fileprivate init(_ task: TransitTask, past limit: MarkdownLimit) {
    self.init(
      .invalidFile, "The checklist of \(task.label) cannot be read, because the description \(limit).",
      fix: "Move that text from \(task.path) to a file of its own.")
  }
}

/// Finds the items that a request names, without going through the whole checklist for each.
private struct ChecklistFinder {
  private let items: [ChecklistItem]
  private let task: TransitTask
  private lazy var shownTexts = items.map { Self.shown($0.text) }
  private lazy var placesByText = Dictionary(grouping: items.indices) { [items] in items[$0].text }
  private lazy var placesByShownText = Dictionary(grouping: items.indices) { [shownTexts] in shownTexts[$0] }
  private var searchesLeft = Limits.searchTerms

  init(items: [ChecklistItem], task: TransitTask) {
    self.items = items
    self.task = task
  }

  mutating func find(_ wanted: [ChecklistEdit.Item]) throws(TransitError) -> [ChecklistItem] {
    guard wanted.isEmpty || !items.isEmpty else {
      throw TransitError(
        .invalidInput, "\(task.label) has no checklist.",
        fix: "Add an item with `transit check \(task.label) --add TEXT`.")
    }
    var found: [ChecklistItem] = []
    for item in wanted {
      switch item {
      case .all: found += items
      case .seen(let text, let place): found.append(try find(seen: text, at: place))
      case .text(let text): found.append(try find(text.trimmed, allowsPart: true))
      case .typed(let text):
        if let position = Int(text), (1...items.count).contains(position) {
          found.append(items[position - 1])
        } else {
          // A mistyped position must not tick an item that merely has those digits in it.
          found.append(try find(text.trimmed, allowsPart: Int(text.trimmed) == nil))
        }
      }
    }
    return found
  }

  private mutating func find(seen text: String, at place: Int) throws(TransitError) -> ChecklistItem {
    if items.indices.contains(place), items[place].text == text { return items[place] }
    guard let moved = placesByText[text]?.first else {
      throw TransitError(
        .invalidInput, "\(task.label) has no checklist item \(text.quoted).", fix: "It may just have been edited.")
    }
    return items[moved]
  }

  private mutating func find(_ text: String, allowsPart: Bool) throws(TransitError) -> ChecklistItem {
    let wanted = Self.shown(text)
    var places = placesByText[text] ?? placesByShownText[wanted] ?? []
    if places.isEmpty, allowsPart, wanted != SearchText("") { places = try search(for: wanted) }
    if places.count == 1 { return items[places[0]] }
    let listed = (places.isEmpty ? Array(items.indices) : places).prefix(10).map {
      "\($0 + 1) \(items[$0].text.quoted)"
    }
    throw TransitError(
      .invalidInput,
      places.isEmpty
        ? "\(task.label) has no checklist item \(text.quoted)."
        : "\(text.quoted) could be \(places.count) items of \(task.label).",
      fix: "Choose \(listed.listed("or")).")
  }

  private mutating func search(for part: SearchText) throws(TransitError) -> [Int] {
    guard searchesLeft > 0 else {
      throw TransitError(
        .invalidInput, "More than \(Limits.searchTerms) items are named by a part of their text.",
        fix: "Give their whole text.")
    }
    searchesLeft -= 1
    let texts = shownTexts
    return texts.indices.filter { texts[$0].contains(part) }
  }

  /// `show` prints an item without its markup.
  private static func shown(_ text: String) -> SearchText { SearchText(text.filter { !"*_`".contains($0) }) }
}
