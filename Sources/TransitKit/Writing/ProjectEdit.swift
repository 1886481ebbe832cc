import TransitStore
import UnicodeText

/// Values for a new project, or changes to one. Whatever is left nil gets a default, or stays as it is.
public struct ProjectEdit: Equatable, Sendable {
  public var name: String?
  public var description: String?
  public var color: ProjectColor?
  /// A git URL. An empty one removes it.
  public var gitRepo: String?
  /// A project can be archived only while it has no open tasks.
  public var isArchived: Bool?

  public init(name: String? = nil, description: String? = nil, color: ProjectColor? = nil, gitRepo: String? = nil) {
    self.name = name
    self.description = description
    self.color = color
    self.gitRepo = gitRepo
  }

  /// The project with these values. Throws if it cannot have them beside the others.
  func applied(to project: Project, among others: [Project]) throws(TransitError) -> Project {
    try validate(among: others)
    var newGitRepo = project.gitRepo
    if let gitRepo { newGitRepo = gitRepo.isBlank ? nil : gitRepo.trimmed }
    var new = Project(
      id: project.id, stem: project.stem, name: name?.trimmed ?? project.name,
      description: description ?? project.description, color: color ?? project.color, gitRepo: newGitRepo)
    new.isArchived = isArchived ?? project.isArchived
    return new
  }

  private func validate(among others: [Project]) throws(TransitError) {
    if let name {
      try TaskEdit.validate(name: name, of: "project")
      if let other = others.first(where: { $0.isNamed(name) }) {
        throw TransitError(
          .invalidInput, "The name \(name.quoted) is taken by \(Layout.path(of: .project, stem: other.stem)).",
          fix: "Choose another, or change that project with `transit project edit`.")
      }
    }
    if let description, description.isBlank {
      throw TransitError(.invalidInput, "The description \(description.quoted) is blank.", fix: "A project needs one.")
    }
  }
}
