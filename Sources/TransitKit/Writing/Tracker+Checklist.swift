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
        for text in edit.add { try Self.add(text.trimmed, to: &document, of: entry.task) }
        let items = ChecklistItem.all(in: document.body)
        let (check, uncheck) = (
          try edit.check.flatMap { try $0.find(among: items, of: entry.task) },
          try edit.uncheck.flatMap { try $0.find(among: items, of: entry.task) }
        )
        if let both = check.first(where: uncheck.contains) {
          throw TransitError(
            .invalidInput, "\(both.text.quoted) is both ticked and unticked.", fix: "Ask for one or the other.")
        }
        for item in check where !item.isChecked { document.body[item.markOffset] = UInt8(ascii: "x") }
        for item in uncheck where item.isChecked { document.body[item.markOffset] = UInt8(ascii: " ") }
        guard document.body != stamped.document.body else { return TaskChange(before: entry.task, after: entry.task) }
        let file = try TaskFile(document, path: stamped.path, zone: surroundings.zone).touched(at: transaction.now)
        transaction.summary = "Edit the checklist of \(entry.task.label)"
        return TaskChange(before: entry.task, after: transaction.write(file, over: entry, undoTarget: stamped))
      })
  }

  private static func add(_ text: String, to document: inout Document, of task: TransitTask) throws(TransitError) {
    guard !text.isEmpty, !text.contains(where: \.isNewline) else {
      throw TransitError(
        .invalidInput, "The item \(text.quoted) is blank or has a line break.", fix: "Give it one line of text.")
    }
    guard let body = ChecklistItem.adding(text, to: document.body, lineEnd: document.lineEnd) else {
      throw TransitError(
        .invalidFile, "\(task.path) ends inside a code or HTML block, where an item would not count.",
        fix: "Close that block.")
    }
    document.body = body
  }
}

extension ChecklistEdit.Item {
  fileprivate func find(among items: [ChecklistItem], of task: TransitTask) throws(TransitError) -> [ChecklistItem] {
    guard !items.isEmpty else {
      throw TransitError(
        .invalidInput, "\(task.label) has no checklist.",
        fix: "Add an item with `transit check \(task.label) --add TEXT`.")
    }
    let text: String
    switch self {
    case .all: return items
    case .seen(let seen, let place):
      if let item = (items.dropFirst(place).prefix(1) + items).first(where: { $0.text == seen }) { return [item] }
      throw TransitError(
        .invalidInput, "\(task.label) has no checklist item \(seen.quoted).", fix: "It may just have been edited.")
    case .typed(let typed):
      if let place = Int(typed), (1...items.count).contains(place) { return [items[place - 1]] }
      text = typed.trimmed
    case .text(let given): text = given.trimmed
    }
    // `show` prints an item without its markup.
    let shown = { (text: String) in SearchText(text.filter { !"*_`".contains($0) }) }
    let wanted = shown(text)
    // A mistyped position must not tick an item that merely has those digits in it.
    let allowsPart = wanted != SearchText("") && (Int(text) == nil || self == .text(text))
    let tests: [(String) -> Bool] = [
      { $0 == text }, { shown($0) == wanted }, { allowsPart && shown($0).contains(wanted) },
    ]
    let matches = tests.map { test in items.filter { test($0.text) } }.first { !$0.isEmpty } ?? []
    if matches.count == 1 { return matches }
    let listed = zip(1..., items).filter { matches.isEmpty || matches.contains($1) }.prefix(10).map {
      "\($0) \($1.text.quoted)"
    }
    throw TransitError(
      .invalidInput,
      matches.isEmpty
        ? "\(task.label) has no checklist item \(text.quoted)."
        : "\(text.quoted) could be \(matches.count) items of \(task.label).",
      fix: "Choose \(listed.listed("or")).")
  }
}
