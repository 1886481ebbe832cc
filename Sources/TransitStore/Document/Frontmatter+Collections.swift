import TransitModel

/// Changes inside a list or a map. Each leaves every byte of the other items as it was.
extension Frontmatter {
  /// Changes a set from `old` to `new`, item by item where it is a YAML list.
  mutating func setItems(of key: FieldKey, from old: [String], to new: [String]) {
    guard let list = pairs(for: key).first?.value, list.items != nil, !(list.isFlow && new.isEmpty) else {
      return new.isEmpty ? remove(key) : set(key, to: .list(new))
    }
    let had = Set(old)
    let added = new.filter { !had.contains($0) }.map { YAMLScalar.text($0).rendered(inFlow: list.isFlow) }
    if !added.isEmpty {
      let text = added.joined(separator: list.isFlow ? ", " : "\n- ")
      self = applying(inserting(Array(text.utf8), into: list))
    }
    let wanted = Set(new)
    removeChildren(of: key) { frontmatter, list in
      let texts = (list.items ?? []).map { frontmatter.text(of: $0, at: list.isFlow ? .flow : .item)?.text ?? "" }
      return texts.map { !wanted.contains($0) }
    }
  }

  /// Gives items of a YAML list other texts, each in its place.
  mutating func respellItems(of key: FieldKey, as spellings: [String: String]) {
    guard let list = pairs(for: key).first?.value, let items = list.items else { return }
    var splices: [Splice] = []
    for item in items {
      guard let slot = text(of: item, at: list.isFlow ? .flow : .item), let new = spellings[slot.text] else { continue }
      splices.append(
        Splice(slot.range, with: YAMLScalar.text(new).rendered(like: item.style, inFlow: list.isFlow).utf8))
    }
    if !splices.isEmpty { self = applying(splices) }
  }

  /// Sets keys of a map, adding new ones in alphabetical order.
  ///
  /// However many they are, the frontmatter is parsed only a few times.
  mutating func setEntries(of key: FieldKey, to values: [String: String]) {
    guard !values.isEmpty else { return }
    guard let map = pairs(for: key).first?.value, let existing = map.pairs else { return startMap(key, with: values) }
    let valuePlace: Place = map.isFlow ? .flow : .value
    var missing = values
    var replacements: [Splice] = []
    for pair in existing {
      guard let name = pair.key.scalar, let value = missing.removeValue(forKey: name) else { continue }
      let slot = text(of: pair.value, at: valuePlace)
      replacements.append(replacing(valueOf: pair, slot: slot, with: .text(value), at: valuePlace))
    }
    if !replacements.isEmpty {
      self = applying(replacements)
      removeRepeats(in: key, of: Set(values.keys))
    }

    guard !missing.isEmpty, let map = pairs(for: key).first?.value, map.pairs != nil else { return }
    let added = Self.rendered(missing, inFlow: map.isFlow).joined(separator: map.isFlow ? ", " : "\n")
    self = applying(inserting(Array(added.utf8), into: map))
  }

  mutating func removeEntries(of key: FieldKey, named names: Set<String>) {
    guard !names.isEmpty else { return }
    removeChildren(of: key) { _, map in
      (map.pairs ?? []).map { pair in pair.key.scalar.map(names.contains) == true }
    }
  }

  /// Each entry as `key: value`, by key.
  static func rendered(_ entries: [String: String], inFlow: Bool) -> [String] {
    entries.sorted(by: <).map { key, value in
      "\(YAMLScalar.text(key).rendered(inFlow: inFlow)): \(YAMLScalar.text(value).rendered(inFlow: inFlow))"
    }
  }

  /// Writes a map where there is none, or only its key.
  private mutating func startMap(_ key: FieldKey, with values: [String: String]) {
    let entries = Self.rendered(values, inFlow: place == .flow)
    let lines = entries.map { "  " + $0 }.joined(separator: "\n")
    if let pair = pairs(for: key).first, pair.value.range.isEmpty, place != .flow {
      let nextLine = source.startOfNextLine(at: pair.range.upperBound)
      self = applying(Splice(at: nextLine, inserting: indented(Array(lines.utf8), as: pair.range)))
      return
    }
    remove(key)
    let text = place == .flow ? "\(key): {\(entries.joined(separator: ", "))}" : "\(key):\n\(lines)"
    insert(Array(text.utf8), as: key)
  }

  /// Removes all but the first entry of each of these names.
  private mutating func removeRepeats(in key: FieldKey, of names: Set<String>) {
    removeChildren(of: key) { _, map in
      var seen: Set<String> = []
      return (map.pairs ?? []).map { pair in
        guard let name = pair.key.scalar, names.contains(name) else { return false }
        return !seen.insert(name).inserted
      }
    }
  }

  /// Removes items of a list or entries of a map, and the key too if none is left.
  ///
  /// - Parameter unwanted: Says for each child of the collection, as it then is, whether it is to go.
  private mutating func removeChildren(of key: FieldKey, unwanted: (Frontmatter, YAMLNode) -> [Bool]) {
    // One by one leaves the neatest layout, but each removal parses everything again.
    let mostOneByOne = 32
    while let collection = pairs(for: key).first?.value {
      let isUnwanted = unwanted(self, collection)
      guard let last = isUnwanted.lastIndex(of: true) else { return }
      let sizeBefore = source.count
      let earlier = (0..<last).filter { isUnwanted[$0] }
      if earlier.count > mostOneByOne {
        self = applying(removing(entries: earlier, of: collection))
      } else {
        self = applying(removing(entry: last, of: collection))
      }
      if isUnwanted.count == 1 { return remove(key) }
      guard source.count < sizeBefore else { return }
    }
  }
}
