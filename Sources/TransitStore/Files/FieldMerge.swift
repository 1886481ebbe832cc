import TransitModel

/// A three-way merge per key, metadata key, tag and line of the body. Where both sides changed one, the winner's stands.
package struct FieldMerge {
  package let document: Document
  /// The keys in which a change of the loser's had to give way.
  package let overwritten: [String]

  private typealias Key = Frontmatter.Key
  private static let lifecycle: [Key] = [.status, .lastStatusChangeDate, .completionDate].map(Key.field)
  /// Merged by other rules than "who changed it".
  private static let special: [Key] = (Document.identityFields + [.modificationDate, .tags, .metadata]).map(Key.field)

  /// Nil if a version is too damaged to be taken apart. The result keeps the winner's `modificationDate`.
  package init?(base: Document, winner: Document, loser: Document, path: String) {
    let files = [base, winner, loser].map { TaskFile($0, path: path, zone: .utc) }
    let isSound = { (file: TaskFile) in
      file.document.defect == nil && file.document.frontmatter.faults.isEmpty
        && Set(file.document.frontmatter.entries.map(\.key)).count == file.document.frontmatter.pairs.count
        && !file.problems.contains { $0.field == .tags || $0.field == .metadata }
    }
    guard files.allSatisfy(isSound) else { return nil }
    var (merged, overwritten) = (winner, [String]())

    let entries = [base, winner, loser].map {
      Dictionary($0.frontmatter.entries.map { ($0, $1) }) { first, _ in first }
    }
    var seen = Set(Self.special + Self.lifecycle)
    let others = (loser.frontmatter.entries + base.frontmatter.entries).map(\.key).filter { seen.insert($0).inserted }
    var expected = entries[1]
    for group in [Self.lifecycle] + others.map({ [$0] }) {
      let (old, won, lost) = (group.map { entries[0][$0] }, group.map { entries[1][$0] }, group.map { entries[2][$0] })
      guard lost != old else { continue }
      if won == old {
        for key in group {
          merged.frontmatter.setEntry(key, to: entries[2][key])
          expected[key] = entries[2][key]
        }
      } else if won[0] != lost[0] {
        overwritten.append(group[0].description)
      }
    }

    let lines = [base, winner, loser].map { Self.lines(of: $0.body) }
    let body = LineMerge(base: lines[0], winner: lines[1], loser: lines[2])
    if body.lines != lines[1] {
      merged.body = winner.frontmatter.lineEnd.applied(to: body.lines.flatMap { $0 + [.lineFeed] })
    }
    if body.overwrites { overwritten.append("description") }

    let spliced = TaskFile(Document(merged.bytes), path: path, zone: .utc)
    let actual = Dictionary(spliced.document.frontmatter.entries.map { ($0, $1) }) { first, _ in first }
    guard isSound(spliced), actual == expected else { return nil }

    let (old, won, lost) = (files[0].values, files[1].values, files[2].values)
    var values = spliced.values
    values.tags.removeAll { old.tags.contains($0) && !lost.tags.contains($0) }
    values.tags += lost.tags.filter { !old.tags.contains($0) && !won.tags.contains($0) }
    for key in Set(old.metadata.keys).union(lost.metadata.keys).sorted() where lost.metadata[key] != old.metadata[key] {
      if won.metadata[key] == old.metadata[key] {
        values.metadata[key] = lost.metadata[key]
      } else if won.metadata[key] != lost.metadata[key] {
        overwritten.append("metadata \(key)")
      }
    }
    guard let result = try? spliced.with(values) else { return nil }
    document = result.document
    self.overwritten = overwritten
  }

  private static func lines(of body: [UInt8]) -> [[UInt8]] {
    let text = body.withLineFeeds
    return text.lines(in: text.indices).map { text[$0].filter { $0 != .lineFeed } }
  }
}
