import UnicodeText

/// A group of tasks, with the colour that marks them.
public struct Project: Hashable, Sendable, Identifiable {
  public let id: UniqueID
  /// The name of the project's file without `.md`. Task files refer to it, and it survives a change of name.
  public let stem: String
  public let name: String
  public let description: String
  public let color: ProjectColor
  public let gitRepo: String?

  package init(id: UniqueID, stem: String, name: String, description: String, color: ProjectColor, gitRepo: String?) {
    self.id = id
    self.stem = stem
    self.name = name
    self.description = description
    self.color = color
    self.gitRepo = gitRepo
  }

  /// Whether `text` is this project's name, ignoring case and outer spaces.
  package func isNamed(_ text: String) -> Bool { name.trimmed.caseFolded == text.trimmed.caseFolded }
}

extension [Project] {
  /// The one project with this UUID, file stem or name.
  package func find(_ reference: String) throws(TransitError) -> Project {
    let text = reference.trimmed
    if let id = UniqueID(text), let project = first(where: { $0.id == id }) { return project }
    let named = filter { $0.isNamed(text) }
    // A name typed to the letter beats another project's stem.
    if named.count == 1, named[0].name == text { return named[0] }
    let matches = named.count > 1 ? named : filter { named.contains($0) || $0.stem.caseFolded == text.caseFolded }
    if matches.count == 1 { return matches[0] }
    guard matches.isEmpty else {
      throw TransitError(
        .ambiguousProject,
        "\(text.quoted) could be \(matches.map { "\($0.name) (\($0.stem).md, \($0.id))" }.listed("or")).",
        fix: "Name the project by its UUID, or rename one of them.")
    }
    throw TransitError(
      .projectNotFound, "There is no project \(text.quoted)." + text.suggestion(among: map(\.name)),
      fix: isEmpty ? Self.howToAdd : "Use \(names), or add it with `transit project add`.")
  }

  /// The project of a task that names none: the only one there is.
  package func only() throws(TransitError) -> Project {
    if count == 1 { return self[0] }
    if isEmpty { throw TransitError(.projectNotFound, "There is no project yet.", fix: Self.howToAdd) }
    throw TransitError(
      .invalidInput, "No project is given, and there are \(count).", fix: "Choose \(names) with `--project`.")
  }

  private var names: String { (prefix(8).map(\.name.quoted) + (count > 8 ? ["another"] : [])).listed("or") }
  private static let howToAdd = "Add one with `transit project add NAME`."
}
