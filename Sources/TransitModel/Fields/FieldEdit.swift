import UnicodeText

/// A change to one field.
package enum FieldEdit: Equatable, Sendable {
  /// Gives the field this value. In a set, the items that stay keep their places.
  case set(FieldValue)
  /// Removes the field, even if its value could not be read.
  case clear
  /// Changes some items of a set.
  case items(adding: [String], removing: [String])
  /// Changes some keys of a map.
  case entries(setting: [String: String], removing: [String])

  /// The field's value after this change.
  package func applied(to old: FieldValue?, in field: Field) -> FieldValue? {
    if field.kind == .links, let links = applied(toLinks: old?.items ?? []) { return .set(links) }
    switch self {
    case .clear:
      return nil
    case .set(.set(let items)):
      let wanted = Set(items)
      let staying = (old?.items ?? []).filter(wanted.contains)
      return .set(staying.addingNewItems(items))
    case .set(let value):
      return value
    case .items(let added, let removed):
      let addedExactly = Set(added)
      let removedKeys = Set(removed.map(\.itemKey))
      let staying = (old?.items ?? []).filter { addedExactly.contains($0) || !removedKeys.contains($0.itemKey) }
      return .set(staying.addingNewItems(added))
    case .entries(let setting, let removing):
      var entries = old?.entries ?? [:]
      let spellings = KeySpellings(of: entries)
      entries.merge(setting) { _, new in new }
      for key in removing { entries[spellings.storedKey(for: key)] = nil }
      return .map(entries)
    }
  }

  /// A list of references after this change, in which it does not matter how each is spelled.
  private func applied(toLinks old: [String]) -> [String]? {
    var links: [String]
    let added: [String]
    switch self {
    case .set(.set(let items)):
      links = old.filter(ReferenceList(items).contains)
      added = items
    case .items(let adding, let removing):
      let removed = ReferenceList(removing)
      links = old.filter { !removed.contains($0) }
      added = adding
    case .set, .clear, .entries:
      return nil
    }
    let staying = ReferenceList(links)
    var seen: Set<String> = []
    links += added.filter { !staying.contains($0) && seen.insert($0).inserted }
    return links
  }

  /// Refuses values that no task may have, and changes that contradict each other.
  func validate(for field: Field) throws(TransitError) {
    switch self {
    case .set(.text(let text)):
      if text.isBlank { throw Self.blank(field.noun, fix: "Give it some text, or clear it.") }
      guard !text.contains(where: \.isNewline) else {
        throw TransitError(.invalidInput, "The \(field.noun) has several lines.", fix: "Keep it to one.")
      }
    case .set(.set(let items)):
      try Self.items(adding: items, removing: []).validate(for: field)
    case .set(.map(let entries)):
      try Self.entries(setting: entries, removing: []).validate(for: field)
    case .set:
      break
    case .clear:
      guard field.isRequired else { break }
      throw TransitError(.invalidInput, "Every task has a \(field.noun).", fix: "Give it another instead.")
    case .items(let added, let removed):
      if added.contains(where: \.isBlank) {
        throw Self.blank(field.itemNoun, fix: "Give the \(field.itemNoun) some text.")
      }
      if let both = added.first(where: Set(removed).contains) { throw Self.contradiction(both) }
    case .entries(let setting, let removing):
      if setting.keys.contains(where: \.isBlank) {
        throw Self.blank("\(field.noun) key", fix: "Write it like \(field.example).")
      }
      if let both = removing.first(where: { setting[$0] != nil }) { throw Self.contradiction(both) }
    }
  }

  private static func blank(_ what: String, fix: String) -> TransitError {
    TransitError(.invalidInput, "The \(what) \"\" is blank.", fix: fix)
  }

  package static func contradiction(_ text: String) -> TransitError {
    TransitError(.invalidInput, "\(text.quoted) is both added and removed.", fix: "Ask for one or the other.")
  }
}

/// Finds a key of a map even if it was stored with spaces around it, which are hard to see and to type.
private struct KeySpellings {
  private let entries: [String: String]
  private let byTrimmedKey: [String: String]

  init(of entries: [String: String]) {
    self.entries = entries
    byTrimmedKey = Dictionary(entries.keys.map { ($0.trimmed, $0) }, uniquingKeysWith: min)
  }

  func storedKey(for key: String) -> String {
    if entries[key] != nil { return key }
    return byTrimmedKey[key.trimmed] ?? key
  }
}

extension String {
  /// What two spellings of one item of a set share: case does not count, and neither does a leading `#`.
  package var itemKey: String { String(withShortMarkRuns.trimmingPrefix("#")).caseFolded }
}

extension [String] {
  /// These items, then each of the new ones that is not among them in any spelling.
  package func addingNewItems(_ new: [String]) -> [String] {
    guard !new.isEmpty else { return self }
    var keys = Set(map(\.itemKey))
    return self + new.filter { keys.insert($0.itemKey).inserted }
  }
}
