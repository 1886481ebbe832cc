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
  /// Whether the project is put away, and takes no new tasks.
  public package(set) var isArchived = false

  package init(id: UniqueID, stem: String, name: String, description: String, color: ProjectColor, gitRepo: String?) {
    self.id = id
    self.stem = stem
    self.name = name
    self.description = description
    self.color = color
    self.gitRepo = gitRepo
  }

  /// Throws if the project is archived.
  package func requireActive() throws(TransitError) {
    guard isArchived else { return }
    throw TransitError(
      .invalidInput, "The project \(name.quoted) is archived, and takes no new tasks.",
      fix: "Choose another, or run `transit project unarchive \(stem)`.")
  }

  /// Whether `text` is this project's name, ignoring case and outer spaces.
  package func isNamed(_ text: String) -> Bool { name.trimmed.caseFolded == text.trimmed.caseFolded }
}
