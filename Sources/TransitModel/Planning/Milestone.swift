import UnicodeText

/// A goal that tasks are gathered under, such as a release. Tasks name it in their `milestone`.
public struct Milestone: Equatable, Sendable {
  public package(set) var name: String
  /// The name of its file without `.md`. Nil for a name that tasks use and that has no file.
  public package(set) var stem: String?
  public package(set) var due: Day?
  public package(set) var isClosed = false
  /// Markdown. Empty if it has none.
  public package(set) var description = ""

  package init(name: String, stem: String?) {
    self.name = name
    self.stem = stem
  }

  /// `open` or `closed`.
  package var statusName: String { isClosed ? "closed" : "open" }
}

extension [Milestone] {
  /// The milestone that has this name. Case does not count.
  package func milestone(named text: String) -> Milestone? {
    let key = text.trimmed.itemKey
    return first { $0.name.itemKey == key }
  }

  /// The milestone that a command names, by its name or else by its file's stem.
  package func find(_ text: String) throws(TransitError) -> Milestone {
    if let milestone = milestone(named: text) ?? first(where: { $0.stem == text }) { return milestone }
    throw TransitError(
      .invalidInput, "There is no milestone \(text.quoted)." + text.suggestion(among: map(\.name)),
      fix: "`transit milestone list` shows them, and `transit milestone add NAME` adds one.")
  }
}
