import JSONText

/// Compares a later build's answer with a release's. Only additions and other wording are allowed.
struct Comparison {
  /// A text with the identifiers that the release stored. Those must stay; any other random one may differ.
  let frozenText: String

  /// One line for each way in which `later` would break a program that was written against `released`.
  func differences(from released: Answer, to later: Answer) -> [String] {
    var found: [String] = []
    if later.status != released.status {
      found.append("The exit status was \(released.status), and is \(later.status).")
    }
    let oldText = maskingRandomIdentifiers(in: released.output)
    let newText = maskingRandomIdentifiers(in: later.output)
    if let old = Self.json(in: oldText), let new = Self.json(in: newText) {
      found += differences(from: old, to: new, at: Place())
    } else if oldText != newText {
      found.append("The output was:\n\(oldText)\nIt is:\n\(newText)")
    }
    return found
  }

  private func differences(from old: JSON, to new: JSON, at place: Place) -> [String] {
    switch (old, new) {
    case (.object(let pairs), .object):
      return differences(fromPairs: pairs, to: new, at: place)
    case (.array(let oldItems), .array(let newItems)):
      return differences(fromItems: oldItems, to: newItems, at: place)
    case (.array(let oldItems), .string) where place.holdsInputTypes:
      return changes(from: oldItems.first ?? old, to: new, at: place)
    case (.string(let text), .string) where place.holdsWording(text):
      return []
    case (.string(let oldText), .string(let newText)) where place.holdsEncodedJSON:
      return differences(from: Self.json(in: oldText) ?? old, to: Self.json(in: newText) ?? new, at: place["(JSON)"])
    default:
      return changes(from: old, to: new, at: place)
    }
  }

  private func differences(fromPairs pairs: [(key: String, value: JSON)], to new: JSON, at place: Place) -> [String] {
    var found: [String] = []
    for (key, oldValue) in pairs where !place[key].isPrivate {
      guard let newValue = new[key] else {
        found.append("\(place[key]) is gone.")
        continue
      }
      found += differences(from: oldValue, to: newValue, at: place[key])
    }
    let hadRequirements = pairs.contains { $0.key == "required" }
    if place.isInToolList, !hadRequirements, let required = new["required"]?.items, !required.isEmpty {
      found.append("\(place) now requires \(JSON.array(required).text).")
    }
    return found
  }

  private func differences(fromItems old: [JSON], to new: [JSON], at place: Place) -> [String] {
    switch place.listRule(forItemsLike: old.first) {
    case .fixed:
      guard old.count == new.count else { return ["\(place) had \(old.count) items, and has \(new.count)."] }
      return old.indices.flatMap { differences(from: old[$0], to: new[$0], at: place[item: String($0)]) }
    case .sameSet:
      if Set(old.map(\.text)) == Set(new.map(\.text)) { return [] }
      return changes(from: .array(old), to: .array(new), at: place)
    case .growingSet:
      let kept = Set(new.map(\.text))
      return old.map(\.text).filter { !kept.contains($0) }.map { "\(place) has lost \($0)." }
    case .growingTable(let key):
      return old.flatMap { differences(fromEntry: $0, toTable: new, keyedBy: key, at: place) }
    }
  }

  private func differences(fromEntry entry: JSON, toTable table: [JSON], keyedBy key: String, at place: Place)
    -> [String]
  {
    let name = entry[key]?.string ?? ""
    guard let match = table.first(where: { $0[key]?.string == name }) else { return ["\(place) has lost \(name)."] }
    return differences(from: entry, to: match, at: place[item: name])
  }

  private func changes(from old: JSON, to new: JSON, at place: Place) -> [String] {
    old.text == new.text ? [] : ["\(place) was \(old.text), and is \(new.text)."]
  }

  /// Masks the random identifiers that the release did not store.
  ///
  /// Derived UUIDs are not masked, because every build must derive the same.
  private func maskingRandomIdentifiers(in text: String) -> String {
    let randomUUID = /[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}/
    let commitHash = /[0-9a-f]{40}/
    let shortIDInFileName = /[0-9a-f]{8}(?=\.md)/
    var masked = text
    for (pattern, mask) in [(randomUUID, "<uuid>"), (commitHash, "<hash>"), (shortIDInFileName, "<id>")] {
      masked.replace(pattern) { match in frozenText.contains(match.output) ? String(match.output) : mask }
    }
    return masked
  }

  private static func json(in text: String) -> JSON? {
    try? JSONParser(Array(text.utf8), maximumDepth: 64).value()
  }
}
