import TransitModel

/// The versions of a file that are known to be dated already. A version that is none of them was edited by hand.
package struct Baseline: Sendable {
  /// How a hand edit is to be stamped.
  struct HandEdit {
    /// When it counts as made: the file's modification time, but after every version that it replaces.
    let time: Timestamp
    /// The version that was edited, if there is one.
    let origin: Document?
    /// Whether `modificationDate` is still that of an earlier version.
    let isUndated: Bool
  }

  private let committed: [Document]
  private let written: [Document]

  /// - Parameters:
  ///   - committed: What git has: one version, or one for each parent of a merge.
  ///   - written: What Transit wrote in this work tree, latest first.
  package init(committed: [Document], written: [Document]) {
    self.committed = committed
    self.written = written
  }

  /// Whether the version is one of the committed ones, but for a stored id or number.
  package func isCommitted(_ document: Document) -> Bool { committedVersion(of: document) != nil }

  /// The version as git has it, which may lack its id or number. Nil if it is not committed.
  package func committedVersion(of document: Document) -> Document? { committed.first { $0.isSame(as: document) } }

  /// Whether the version is known not to be a hand edit. If so, a baseline with more writes would say the same.
  package func vouches(for document: Document) -> Bool { handEdit(in: document, modified: .distantPast) == nil }

  /// Describes the hand edit that made `document`. Returns nil if it is as git has it or as Transit wrote it.
  func handEdit(in document: Document, modified: Timestamp) -> HandEdit? {
    if isCommitted(document) { return nil }
    let date = document.modificationDate
    // Going back to an older write, as an editor's undo does, is an edit like any other.
    if Self.isLater(date, than: committed), written.contains(where: { $0.isSame(as: document) }) { return nil }

    let known = written + committed
    let newest = known.max { $0.dateForOrdering < $1.dateForOrdering }
    // A date past all known ones came with the file, as in a squash merge. When no version is known, a date with
    // milliseconds is taken for Transit's and any other for a typed one.
    let isDated = Self.isLater(date, than: known) && (!known.isEmpty || document.hasPreciseModificationDate)
    return HandEdit(
      time: modified.after(newest?.modificationDate), origin: origin(ofEditDated: date) ?? newest, isUndated: !isDated)
  }

  /// Finds the version that an edit was made from, by the date that the edit has left in place.
  ///
  /// After a switch of branch, that need not be the newest version.
  private func origin(ofEditDated date: Timestamp?) -> Document? {
    if let version = committed.first(where: { $0.modificationDate == date }) { return version }
    // Going back to before a commit changes the status too, so such a file is not measured against its old self.
    let predatesCommit = committed.contains { $0.dateForOrdering > date ?? .distantPast }
    if predatesCommit { return nil }
    return written.first { $0.modificationDate == date }
  }

  private static func isLater(_ date: Timestamp?, than versions: [Document]) -> Bool {
    guard let date else { return false }
    return versions.allSatisfy { $0.dateForOrdering < date }
  }
}

extension Document {
  /// The modification date, where a version that has none counts as the oldest.
  fileprivate var dateForOrdering: Timestamp { modificationDate ?? .distantPast }

  /// Whether the modification date is spelled exactly as Transit writes it.
  fileprivate var hasPreciseModificationDate: Bool {
    frontmatter.pairs(for: .modificationDate).first?.value.scalar == modificationDate?.description
  }
}
