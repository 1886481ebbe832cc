import TransitStore
import UnicodeText

/// Adds and changes projects.
struct ProjectEditor {
  let pipeline: WritePipeline

  func add(_ values: ProjectEdit) throws -> Project { try pipeline.perform { try Self.add(values, in: &$0) } }

  /// The same for `init`, which commits nothing.
  func addWithoutCommit(_ values: ProjectEdit) throws -> Project {
    try pipeline.performWithoutCommit(as: .user) { try Self.add(values, in: &$0) }
  }

  func edit(_ reference: String, _ edit: ProjectEdit) throws -> Project {
    try pipeline.perform { transaction in
      let projects = transaction.snapshot.projects
      let old = try projects.all.find(reference)
      let new = try edit.applied(to: old, among: projects.all.filter { $0 != old })
      if new.isArchived, !old.isArchived { try Self.requireUnused(old, in: transaction.snapshot) }
      guard let entry = projects.entries.first(where: { $0.file.project == old }) else { return old }
      // A colour that could not be read shows as the default, which may be the very one asked for.
      let mendsColor = edit.color != nil && entry.file.problems.contains { $0.field == .color }
      guard new != old || mendsColor else { return old }

      let baseline = try transaction.baselineReader.baselines(of: [entry.subject])[0]
      let stamped = try entry.file.stamped(against: baseline, modified: entry.raw.modified)
      let edited = try stamped.storing(new, forcing: mendsColor ? [.color] : []).touched(at: transaction.now)
      transaction.summary = "Edit project \(old.stem)"
      transaction.replace(entry.raw, with: edited.document, of: old.id, undoTarget: stamped.document)
      return new
    }
  }

  private static func requireUnused(_ project: Project, in snapshot: Snapshot) throws(TransitError) {
    let tasks = snapshot.tasks(including: snapshot.plainIndices { !$0.status.isTerminal })
    let open = tasks.filter { $0.isOpen && $0.project == project }
    guard open.isEmpty else {
      throw TransitError(
        .invalidInput,
        "\(project.name.quoted) has \(open.count.counting("open task")): \(open.map(\.label).listedInBrief()).",
        fix: "Close them, or move them to another project with `transit edit REF... --project NAME`.")
    }
    guard let reference = snapshot.projects.config.defaultProject else { return }
    guard (try? snapshot.projects.all.find(reference)) == project else { return }
    throw TransitError(
      .invalidInput, "\(project.name.quoted) is the default project.",
      fix: "Choose another with `transit config defaultProject NAME`, or run `transit config --unset defaultProject`.")
  }

  private static func add(_ values: ProjectEdit, in transaction: inout Transaction) throws -> Project {
    let project = try transaction.addProject(values, among: transaction.snapshot.projects.all, dated: transaction.now)
    transaction.summary = "Add project \(project.stem)"
    return project
  }
}

extension Transaction {
  mutating func addProject(_ values: ProjectEdit, among others: [Project], dated time: Timestamp) throws -> Project {
    // A missing name is refused as a blank one is.
    var values = values
    values.name = values.name ?? ""
    let name = values.name?.trimmed ?? ""
    let stem = try freeStem(forProjectNamed: name, among: others)
    let id = UniqueID.project(stem: stem)
    let defaults = Project(
      id: id, stem: stem, name: name, description: "Tasks for \(name).",
      color: ProjectColor(choosingFor: id, avoiding: others.map(\.color)), gitRepo: nil)
    let project = try values.applied(to: defaults, among: others)

    let path = Layout.path(of: .project, stem: stem)
    let file = try ProjectFile(Document([]), path: path).storing(project).touched(at: time)
    create(path, with: file.document.bytes, of: id)
    return project
  }

  private func freeStem(forProjectNamed name: String, among others: [Project]) throws -> String {
    let takenStems = Set(others.map(\.stem.caseFolded))
    let takenIDs = Set(others.map(\.id))
    // A name with no letters must still give every clone the same stem, and another than the next such name.
    let slug = Slug.make(from: name, fallback: "project-" + UniqueID.project(stem: name).short)
    return try store.freeStem(for: slug, of: .project) { stem in
      !takenStems.contains(stem) && !takenIDs.contains(.project(stem: stem))
    }
  }
}

extension Store {
  /// The slug, with a number after it if need be, as the stem of a new project's or milestone's file.
  func freeStem(for slug: String, of kind: Layout.Kind, isUnused: (String) -> Bool) throws -> String {
    func isFree(_ stem: String) throws -> Bool {
      let path = Layout.path(of: kind, stem: stem)
      return try isUnused(stem) && Layout.kind(of: path) == kind && read(path) == nil
    }
    var stem = slug
    var attempt = 1
    while try !isFree(stem) {
      attempt += 1
      stem = "\(slug)-\(attempt)"
    }
    return stem
  }
}
