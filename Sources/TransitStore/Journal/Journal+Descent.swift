import TransitModel

extension Journal {
  /// Whether Transit wrote `earlier` at this path, as `take` does, and made `later` of it by a chain of edits.
  package func shows(_ later: [UInt8], madeFrom earlier: [UInt8], at path: String) -> Bool {
    var descendants: Set<ArraySlice<UInt8>> = []
    for change in entries.flatMap(\.changes) where change.path == path {
      guard let after = change.after else { continue }
      if after == earlier[...] || change.before.map(descendants.contains) == true { descendants.insert(after) }
    }
    guard descendants.contains(later[...]) else { return false }
    return Document(later).modificationDate ?? .distantPast > Document(earlier).modificationDate ?? .distantPast
  }
}
