import TransitKit
import UnicodeText

/// Filling the fields of planning. Each format also keeps the source's own words in the metadata.
extension SourceRecord {
  mutating func setPriority(_ priority: Priority?) { texts[TaskField.priority.key] = priority?.rawValue }

  mutating func readPriority(_ word: String?) {
    guard let word, !Vocabulary.meansNothing(word) else { return }
    guard let priority = Vocabulary.priority(for: word) else { return noteUnmapped("priority", word) }
    setPriority(priority)
  }

  /// A task has one assignee, so the first is taken.
  mutating func readAssignees(_ names: [String]) {
    let people = names.map(\.trimmed).filter { !Vocabulary.meansNothing($0) }
    setText(people.first, of: TaskField.assignee.field)
    if people.count > 1 { noteUnmapped("further assignees", people.dropFirst().joined(separator: ", ")) }
  }

  mutating func readMilestone(_ name: String?) { setText(name, of: TaskField.milestone.field) }

  /// The first value that is given for a field stands.
  mutating func setText(_ text: String?, of field: Field) {
    guard let text, !Vocabulary.meansNothing(text) else { return }
    let line = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    let isUsable = line.count <= Limits.nameCharacters && (try? field.value(stated: line)) != nil
    guard isUsable, texts[field.key] == nil else { return noteUnmapped(field.noun, text) }
    texts[field.key] = line
  }
}
