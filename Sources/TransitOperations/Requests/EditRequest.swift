import TransitKit
import UnicodeText

/// Turns what someone typed about a task into a typed edit or draft.
///
/// Flags, forms and intents all go through this, so a value means the same wherever it is typed.
package struct EditRequest {
  /// The name, description and status need no reading, and are set on this directly.
  package var edit = TaskEdit()
  private let today: Day
  private let seen: TransitTask?

  /// - Parameters:
  ///   - today: The day from which `friday` and `3d` are counted.
  ///   - seen: The task as it was shown to the person, if it was.
  package init(today: Day, seen: TransitTask? = nil) {
    self.today = today
    self.seen = seen
  }

  /// Gives a field one value. For a field that a task can do without, `none` clears it.
  package mutating func set(_ field: Field, to text: String) throws(TransitError) {
    if field.isCleared(by: text) { return clear(field) }
    edit.fields[field.key] = .set(try field.value(typed: text, today: today))
  }

  package mutating func clear(_ field: Field) { edit.fields[field.key] = .clear }

  /// Gives a set these items in place of all that it has.
  package mutating func replaceItems(of field: Field, with items: [String]) {
    edit.fields[field.key] = .set(.set(items.map(\.trimmed)))
  }

  package mutating func changeItems(of field: Field, adding: [String], removing: [String] = []) {
    // Among references, `none` takes out all that the task has.
    if adding.contains(where: field.isCleared) {
      let others = adding.filter { !field.isCleared(by: $0) }
      return others.isEmpty ? clear(field) : replaceItems(of: field, with: others)
    }
    let seenItems = Set(seen?.fields[field.key]?.items ?? [])
    let removed = removing.map { seenItems.contains($0) ? $0 : $0.trimmed }
    edit.changeItems(of: field.key, adding: adding.map(\.trimmed), removing: removed)
  }

  /// A new key loses the spaces around it. One that is to be removed is found with or without them.
  package mutating func changeEntries(
    of field: Field, setting pairs: [(key: String, value: String)], removing: [String] = []
  ) {
    let seenEntries = seen?.fields[field.key]?.entries ?? [:]
    var entries: [String: String] = [:]
    for (key, value) in pairs { entries[seenEntries[key] == nil ? key.trimmed : key] = value }
    edit.changeEntries(of: field.key, setting: entries, removing: removing)
  }

  /// A new task with what this request gives it.
  package func draft(named name: String) throws(TransitError) -> TaskDraft {
    var draft = TaskDraft(name: name)
    draft.description = edit.description ?? ""
    for field in Field.all { draft.fields[field.key] = edit.fields[field.key]?.applied(to: nil, in: field) }
    try draft.validate()
    return draft
  }
}
