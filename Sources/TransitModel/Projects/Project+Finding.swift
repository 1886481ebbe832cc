import UnicodeText

extension [Project] {
  /// Finds the one project with this UUID, file stem or name.
  package func find(_ reference: String) throws(TransitError) -> Project {
    let text = reference.trimmed
    let matches = projects(matching: text)
    if matches.count == 1 { return matches[0] }
    if matches.isEmpty {
      let fix = isEmpty ? Self.howToAdd : "Use \(listedNames), or add it with `transit project add`."
      let suggestion = text.suggestion(among: map(\.name))
      throw TransitError(.projectNotFound, "There is no project \(text.quoted)." + suggestion, fix: fix)
    }
    let choices = matches.map { "\($0.name) (\($0.stem).md, \($0.id))" }
    throw TransitError(
      .ambiguousProject, "\(text.quoted) could be \(choices.listed("or")).",
      fix: "Name the project by its UUID, or rename one of them.")
  }

  /// Returns the only project there is, for a task that names none.
  package func only() throws(TransitError) -> Project {
    let active = active
    if active.count == 1 { return active[0] }
    if isEmpty { throw TransitError(.projectNotFound, "There is no project yet.", fix: Self.howToAdd) }
    if active.isEmpty { throw TransitError(.projectNotFound, "Every project is archived.", fix: Self.howToAdd) }
    throw TransitError(
      .invalidInput, "No project is given, and there are \(active.count).",
      fix: "Choose \(active.listedNames) with `--project`, or set one with `transit config defaultProject NAME`.")
  }

  /// The projects that are not archived.
  package var active: [Project] { filter { !$0.isArchived } }

  private static let howToAdd = "Add one with `transit project add NAME`."
  private static let mostNamesListed = 8

  private func projects(matching text: String) -> [Project] {
    if let id = UniqueID(text), let project = first(where: { $0.id == id }) { return [project] }
    let named = filter { $0.isNamed(text) }
    if named.count > 1 { return named }
    // A name that is typed exactly wins over another project's stem.
    if named.first?.name == text { return named }
    return filter { named.contains($0) || $0.stem.caseFolded == text.caseFolded }
  }

  private var listedNames: String {
    var names = prefix(Self.mostNamesListed).map(\.name.quoted)
    if count > Self.mostNamesListed { names.append("another") }
    return names.listed("or")
  }
}
