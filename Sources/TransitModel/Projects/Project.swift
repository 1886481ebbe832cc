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
