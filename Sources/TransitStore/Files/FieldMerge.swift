import TransitModel

/// A three-way merge of one file's versions. Where both sides changed the same thing, the winner's change stands.
///
/// It goes key by key, in a set item by item, in a map entry by entry, and in the body line by line.
package struct FieldMerge {
  package private(set) var document: Document
  /// The keys in which a change of the loser's had to give way.
  package private(set) var overwritten: [String] = []

  private typealias Key = Frontmatter.Key
  /// Each top-level key with the bytes of its pair.
  private typealias Pairs = [Key: [UInt8]]

  /// The status and its dates come from the same side.
  private static let lifecycleKeys: [Key] = [.status, .lastStatusChangeDate, .completionDate].map(Key.field)
  private static let collections = Field.all.filter(\.isCollection)

  /// Nil if a version is too damaged to be taken apart. The result keeps the winner's `modificationDate`.
  package init?(base: Document, winner: Document, loser: Document, path: String) {
    let baseFile = TaskFile(base, path: path, zone: .utc)
    let winnerFile = TaskFile(winner, path: path, zone: .utc)
    let loserFile = TaskFile(loser, path: path, zone: .utc)
    guard [baseFile, winnerFile, loserFile].allSatisfy(Self.isSound) else { return nil }

    // A list that holds something of the user's own is not taken apart.
    let notices = [baseFile, winnerFile, loserFile].flatMap(\.notices)
    let collections = Self.collections.filter { field in !notices.contains { $0.field == field.key } }
    document = winner
    let expectedPairs = mergePairs(base: base, loser: loser, besides: collections.map(\.key))
    mergeBody(base: base, loser: loser)
    let spliced = TaskFile(bytes: document.bytes, path: path)
    guard Self.isSound(spliced), Self.pairs(of: spliced.document) == expectedPairs else { return nil }

    var values = spliced.values
    for field in collections {
      values.fields[field.key] = merge(
        field, base: baseFile.values.fields[field.key], winner: winnerFile.values.fields[field.key],
        loser: loserFile.values.fields[field.key])
    }
    guard let merged = try? spliced.with(values) else { return nil }
    document = merged.document
  }

  /// Takes over each pair that only the loser changed, and returns the pairs that the document should then have.
  private mutating func mergePairs(base: Document, loser: Document, besides collections: [FieldKey]) -> Pairs {
    let basePairs = Self.pairs(of: base)
    let winnerPairs = Self.pairs(of: document)
    let loserPairs = Self.pairs(of: loser)
    let keysWithOwnRules = Document.identityFields + [.modificationDate] + collections
    var seen = Set(keysWithOwnRules.map(Key.field) + Self.lifecycleKeys)
    let otherKeys = (loser.frontmatter.entries + base.frontmatter.entries).map(\.key).filter {
      seen.insert($0).inserted
    }

    var expected = winnerPairs
    for group in [Self.lifecycleKeys] + otherKeys.map({ [$0] }) {
      guard group.contains(where: { loserPairs[$0] != basePairs[$0] }) else { continue }
      if group.allSatisfy({ winnerPairs[$0] == basePairs[$0] }) {
        for key in group {
          document.frontmatter.setEntry(key, to: loserPairs[key])
          expected[key] = loserPairs[key]
        }
      } else if winnerPairs[group[0]] != loserPairs[group[0]] {
        overwritten.append(group[0].description)
      }
    }
    return expected
  }

  private mutating func mergeBody(base: Document, loser: Document) {
    let winnerLines = Self.bodyLines(of: document)
    let merge = LineMerge(base: Self.bodyLines(of: base), winner: winnerLines, loser: Self.bodyLines(of: loser))
    if merge.lines != winnerLines {
      document.body = document.frontmatter.lineEnd.applied(to: merge.lines.flatMap { $0 + [.lineFeed] })
    }
    if merge.overwrites { overwritten.append("description") }
  }

  private mutating func merge(_ field: Field, base: FieldValue?, winner: FieldValue?, loser: FieldValue?) -> FieldValue
  {
    guard field.kind == .map else {
      let merge = field.kind == .links ? Self.mergeLinks : Self.mergeItems
      return .set(merge(base?.items ?? [], winner?.items ?? [], loser?.items ?? []))
    }
    let baseEntries = base?.entries ?? [:]
    let loserEntries = loser?.entries ?? [:]
    var merged = winner?.entries ?? [:]
    for key in Set(baseEntries.keys).union(loserEntries.keys).sorted() where loserEntries[key] != baseEntries[key] {
      if merged[key] == baseEntries[key] {
        merged[key] = loserEntries[key]
      } else if merged[key] != loserEntries[key] {
        overwritten.append("\(field.key) \(key)")
      }
    }
    return .map(merged)
  }

  private static func mergeItems(base: [String], winner: [String], loser: [String]) -> [String] {
    let removedByLoser = Set(base).subtracting(loser)
    let known = Set(base).union(winner)
    return winner.filter { !removedByLoser.contains($0) } + loser.filter { !known.contains($0) }
  }

  /// The same for references, each of which a side may have spelled anew.
  private static func mergeLinks(base: [String], winner: [String], loser: [String]) -> [String] {
    let inBase = ReferenceList(base)
    let inWinner = ReferenceList(winner)
    let inLoser = ReferenceList(loser)
    let kept = winner.filter { inLoser.contains($0) || !inBase.contains($0) }
    return kept + loser.filter { !inBase.contains($0) && !inWinner.contains($0) }
  }

  /// Whether every key can be read and is there once, and every collection can be taken apart.
  private static func isSound(_ file: TaskFile) -> Bool {
    let frontmatter = file.document.frontmatter
    guard file.document.defect == nil, frontmatter.faults.isEmpty else { return false }
    guard Set(frontmatter.entries.map(\.key)).count == frontmatter.pairs.count else { return false }
    return !file.problems.contains { problem in Self.collections.contains { $0.key == problem.field } }
  }

  private static func pairs(of document: Document) -> Pairs {
    Dictionary(document.frontmatter.entries.map { ($0.key, $0.bytes) }) { first, _ in first }
  }

  private static func bodyLines(of document: Document) -> [[UInt8]] {
    let text = document.body.withLineFeeds
    return text.lines(in: text.indices).map { line in text[line].filter { $0 != .lineFeed } }
  }
}
