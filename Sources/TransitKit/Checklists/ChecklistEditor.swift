import Markdown
import TransitStore
import UnicodeText

/// Adds, ticks and unticks items, changing no other byte of the description.
struct ChecklistEditor {
  let pipeline: WritePipeline

  func apply(_ edit: ChecklistEdit, to reference: String) throws -> TaskChange {
    try pipeline.perform { transaction in
      let entry = try transaction.snapshot.find(reference)
      let stamped = try transaction.stamped(entry)
      var document = stamped.document
      try Self.add(edit.add.map(\.trimmed), to: &document, of: entry.task)
      try Self.mark(as: edit, in: &document, of: entry.task)
      guard document.body != stamped.document.body else { return TaskChange(before: entry.task, after: entry.task) }

      let file = try transaction.taskFile(document, at: stamped.path).touched(at: transaction.now)
      transaction.summary = "Edit the checklist of \(entry.task.label)"
      return TaskChange(before: entry.task, after: transaction.write(file, over: entry, undoTarget: stamped))
    }
  }

  private static func add(_ texts: [String], to document: inout Document, of task: TransitTask) throws(TransitError) {
    guard !texts.isEmpty else { return }
    if let text = texts.first(where: { $0.isEmpty || $0.contains(where: \.isNewline) }) {
      throw TransitError(
        .invalidInput, "The item \(text.quoted) is blank or has a line break.", fix: "Give it one line of text.")
    }
    let body: [UInt8]?
    do {
      body = try ChecklistItem.adding(texts, to: document.body, lineEnd: document.lineEnd)
    } catch {
      throw task.checklistError(past: error)
    }
    guard let body else {
      throw TransitError(
        .invalidFile, "\(task.path) ends inside a code or HTML block, where an item would not count.",
        fix: "Close that block.")
    }
    document.body = body
  }

  private static func mark(as edit: ChecklistEdit, in document: inout Document, of task: TransitTask)
    throws(TransitError)
  {
    var finder = ChecklistFinder(items: try task.checklistItems(in: document.body), task: task)
    let toCheck = try finder.find(edit.check)
    let toUncheck = try finder.find(edit.uncheck)
    let uncheckedMarks = Set(toUncheck.map(\.markOffset))
    if let both = toCheck.first(where: { uncheckedMarks.contains($0.markOffset) }) {
      throw TransitError(
        .invalidInput, "\(both.text.quoted) is both ticked and unticked.", fix: "Ask for one or the other.")
    }
    for item in toCheck where !item.isChecked { document.body[item.markOffset] = UInt8(ascii: "x") }
    for item in toUncheck where item.isChecked { document.body[item.markOffset] = UInt8(ascii: " ") }
  }
}
