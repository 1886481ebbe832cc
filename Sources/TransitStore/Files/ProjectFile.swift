import Platform
import TransitModel
import UnicodeText

/// One version of a project's file.
package struct ProjectFile: Sendable {
  package let path: String
  package let document: Document
  package let problems: [Problem]
  package let notices: [Problem]
  /// The project, with defaults for what the file leaves out or gets wrong.
  package let project: Project

  /// - Parameter ignoringID: Derives the id from the stem whatever the file says, for a copy of another's file.
  package init(_ document: Document, path: String, ignoringID: Bool = false) {
    var reader = FieldReader(document, path: path)
    let stem = FilePath(path).stem
    let storedID = ignoringID ? nil : reader.id()
    let id = storedID ?? .project(stem: stem)
    let name = reader.text(reader.nameField) ?? stem
    let color = reader.value(.color, ProjectColor.init) ?? ProjectColor(choosingFor: id)
    let gitRepo = reader.text(.gitRepo)
    var project = Project(
      id: id, stem: stem, name: name, description: document.description, color: color, gitRepo: gitRepo)
    project.isArchived = reader.value(.archived, Self.isArchived) ?? false
    self.project = project
    // A project has no date, but one that cannot be read is still a problem to report.
    _ = reader.date(.modificationDate, in: .utc)
    self.path = path
    self.document = document
    problems = reader.problems
    notices = reader.notices
  }

  private static func isArchived(_ text: String) throws(TransitError) -> Bool {
    switch text.lowercased() {
    case "true", "yes": return true
    case "false", "no": return false
    default: throw TransitError(.invalidFile, "`archived` is \(text.quoted).", fix: "Write true or false.")
    }
  }

  /// The file with every value of `new` that differs from its own, that it leaves out, or that is in `forced`.
  package func storing(_ new: Project, forcing forced: Set<FieldKey> = []) throws(TransitError) -> ProjectFile {
    if !document.isWritable, let problem = problems.first { throw TransitError(problem) }
    var edited = document
    var reader = FieldReader(document, path: path)
    var touched: Set<FieldKey> = []
    func store(_ field: FieldKey, _ value: YAMLScalar?, differs: Bool) {
      let isMissing = value != nil && !reader.has(field)
      guard differs || isMissing || forced.contains(field) else { return }
      touched.insert(field)
      if let value { edited.frontmatter.set(field, to: value) } else { edited.frontmatter.remove(field) }
    }
    let storedID = reader.id()
    let isCopy = storedID != nil && storedID != new.id
    store(.id, .literal(new.id.description), differs: isCopy)
    store(reader.nameField, .text(new.name), differs: new.name != project.name)
    store(.color, .text(new.color.description), differs: new.color != project.color)
    store(.gitRepo, new.gitRepo.map(YAMLScalar.text), differs: new.gitRepo != project.gitRepo)
    store(.archived, new.isArchived ? .literal("true") : nil, differs: new.isArchived != project.isArchived)
    if new.description != project.description { edited.description = new.description }
    let result = ProjectFile(try edited.verified(against: document, changing: touched, path: path), path: path)
    guard result.project == new else { throw Document.unsafeEdit(of: path) }
    return result
  }

  /// The file dated as a write made at `now`.
  package func touched(at now: Timestamp) throws(TransitError) -> ProjectFile {
    ProjectFile(try document.touched(at: now, path: path), path: path)
  }

  /// The file with missing keys filled in and any hand edit dated.
  package func stamped(against baseline: Baseline, modified: Timestamp) throws(TransitError) -> ProjectFile {
    let edit = baseline.handEdit(in: document, modified: modified)
    let filled = try storing(project)
    let hasGainedKeys = !filled.document.isSame(as: document)
    let needsDate = edit?.isUndated == true || hasGainedKeys || document.modificationDate == nil
    guard needsDate else { return filled }
    return try filled.touched(at: edit?.time ?? modified)
  }
}
