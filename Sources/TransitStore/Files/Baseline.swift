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
  package func isCommitted(_ document: Document) -> Bool { committed.contains { $0.isSame(as: document) } }

  /// Whether the version is known not to be a hand edit. Knowing of more writes cannot change that.
  package func vouches(for document: Document) -> Bool { handEdit(in: document, modified: .distantPast) == nil }

  /// Nil if `document` is as git has it or as Transit wrote it.
  func handEdit(in document: Document, modified: Timestamp) -> HandEdit? {
    if isCommitted(document) { return nil }
    let date = document.modificationDate
    let isAfter = { (others: [Document]) in
      date.map { date in others.allSatisfy { $0.modificationDate ?? .distantPast < date } } ?? false
    }
    // Going back to an older write, as an editor's undo does, is an edit like any other.
    if isAfter(committed), written.contains(where: { $0.isSame(as: document) }) { return nil }

    let known = written + committed
    let newest = known.max { $0.modificationDate ?? .distantPast < $1.modificationDate ?? .distantPast }
    // An edit leaves the date of the version that it was made from, which after a branch switch is not the newest.
    // A version from before the committed one is measured against that, because going back changes the status too.
    let isOld = committed.contains { $0.modificationDate ?? .distantPast > date ?? .distantPast }
    let origin =
      committed.first { $0.modificationDate == date } ?? (isOld ? nil : written.first { $0.modificationDate == date })
      ?? newest
    // A date past all known ones came with the file, as in a squash merge. With none known, milliseconds tell
    // Transit's dates from typed ones.
    let isDated = isAfter(known) && (!known.isEmpty || document.hasPreciseModificationDate)
    return HandEdit(time: modified.after(newest?.modificationDate), origin: origin, isUndated: !isDated)
  }
}

extension Document {
  fileprivate var hasPreciseModificationDate: Bool {
    frontmatter.pairs(for: .modificationDate).first?.value.scalar == modificationDate?.description
  }
}
