import TransitStore
import UnicodeText

/// Values for a new project, or changes to one. Whatever is left nil gets a default, or stays as it is.
public struct ProjectEdit: Equatable, Sendable {
  public var name: String?
  public var description: String?
  public var color: ProjectColor?
  /// A git URL. An empty one removes it.
  public var gitRepo: String?

  public init(name: String? = nil, description: String? = nil, color: ProjectColor? = nil, gitRepo: String? = nil) {
    self.name = name
    self.description = description
    self.color = color
    self.gitRepo = gitRepo
  }

  fileprivate func applied(to project: Project, among others: [Project]) throws(TransitError) -> Project {
    if let name {
      try TaskEdit.validate(name: name, of: "project")
      if let other = others.first(where: { $0.isNamed(name) }) {
        throw TransitError(
          .invalidInput, "The name \(name.quoted) is taken by \(Layout.projectPath(stem: other.stem)).",
          fix: "Choose another, or change that project with `transit project edit`.")
      }
    }
    if let description, description.isBlank {
      throw TransitError(.invalidInput, "The description \(description.quoted) is blank.", fix: "A project needs one.")
    }
    return Project(
      id: project.id, stem: project.stem, name: name?.trimmed ?? project.name,
      description: description ?? project.description,
      color: color ?? project.color, gitRepo: gitRepo.map { $0.isBlank ? nil : $0.trimmed } ?? project.gitRepo)
  }
}

extension Tracker {
  /// Adds a project. A name that another has, in any case, is refused.
  @discardableResult
  public func addProject(_ values: ProjectEdit) throws(TransitError) -> Project {
    try reporting { try autoCommitting(createProject(values)) }
  }

  /// Changes a project. Its file keeps its name, so no task file changes.
  @discardableResult
  public func editProject(_ reference: String, _ edit: ProjectEdit) throws(TransitError) -> Project {
    try reporting {
      try autoCommitting(
        transact(.user) { transaction in
          let projects = transaction.snapshot.projects
          let old = try projects.all.find(reference)
          let new = try edit.applied(to: old, among: projects.all.filter { $0 != old })
          guard let (file, source) = projects.files.first(where: { $0.file.project == old }) else { return old }
          // A colour that could not be read shows as the default, which may be the very one asked for.
          let mended = Set(file.problems.compactMap(\.field)).intersection(edit.color == nil ? [] : [.color])
          guard new != old || !mended.isEmpty else { return old }
          let stamped = try file.stamped(
            against: transaction.baselines(of: [(file.path, old.id)])[0], modified: source.modified)
          let edited = try stamped.storing(new, forcing: mended).touched(at: transaction.now)
          transaction.summary = "Edit project \(old.stem)"
          transaction.replace(source, with: edited.document, of: old.id, undoTarget: stamped.document)
          return new
        })
    }
  }

  func createProject(_ values: ProjectEdit) throws -> (value: Project, change: Change) {
    try transact(.user) { transaction in
      let project = try transaction.addProject(values, among: transaction.snapshot.projects.all, dated: transaction.now)
      transaction.summary = "Add project \(project.stem)"
      return project
    }
  }
}

extension Transaction {
  mutating func addProject(_ values: ProjectEdit, among others: [Project], dated time: Timestamp) throws -> Project {
    var values = values
    let name = values.name?.trimmed ?? ""
    values.name = values.name ?? ""
    // A name with no letters must still give every clone the same stem, and another than the next such name.
    let slug = Slug.make(from: name, fallback: "project-" + UniqueID.project(stem: name).short)
    let takenStems = Set(others.map(\.stem.caseFolded))
    let takenIDs = Set(others.map(\.id))
    var stem = slug
    var attempt = 1
    while try takenStems.contains(stem) || takenIDs.contains(.project(stem: stem)) || !isFreePath(forProject: stem) {
      attempt += 1
      stem = "\(slug)-\(attempt)"
    }
    let (id, path) = (UniqueID.project(stem: stem), Layout.projectPath(stem: stem))
    let defaults = Project(
      id: id, stem: stem, name: name, description: "Tasks for \(name).",
      color: ProjectColor(choosingFor: id, avoiding: others.map(\.color)), gitRepo: nil)
    let project = try values.applied(to: defaults, among: others)
    let file = try ProjectFile(Document([]), path: path).storing(project).touched(at: time)
    add(FileWrite(path: path, expected: nil, contents: file.document.bytes), of: id)
    return project
  }

  private func isFreePath(forProject stem: String) throws -> Bool {
    let path = Layout.projectPath(stem: stem)
    return try Layout.kind(of: path) == .project && tracker.store.read(path) == nil
  }
}
