import Platform
import TransitKit
import TransitStore
import UnicodeText

/// The `kanban/` folder of kanban-md.
enum KanbanMDFolder {
  /// The user may have named the folder, the repository around it, or the folder of tasks in it.
  static func findRoot(of source: ImportSource) throws -> FilePath? {
    let given = source.path?.resolved ?? "."
    return try ([given, given / "kanban"] + (given.name == "tasks" ? [given.parent] : [])).first { candidate in
      let settings = try TaskFolder(source: source, root: candidate).settings(at: candidate / "config.yml")
      return ["board", "tasksdir", "nextid"].contains { settings[$0] != nil }
    }
  }

  static func translate(_ source: ImportSource) throws -> Translation {
    let root = try findRoot(of: source) ?? source.path?.resolved ?? "."
    let folder = TaskFolder(source: source, root: root)
    let settings = try folder.settings(at: root / "config.yml")
    let tasksFolder = settings["tasksdir"] ?? "tasks"
    guard root.appending(tasksFolder).resolved.isInside(root), try source.files.exists(root.appending(tasksFolder))
    else {
      throw TransitError.refusal(
        at: source.name, "This is not a kanban-md folder, which has config.yml and tasks/ in it.")
    }
    var translation = Translation(of: source)
    translation.project = settings["board.name"]
    try folder.forEachFile(in: tasksFolder, of: &translation) { document, path, place, translation in
      try translation.add(record(of: document, stem: path.stem, at: place))
    }
    translation.linkScheme = LinkScheme(reach: .project) { metadata in
      ForeignLinks(
        ids: metadata.kept("sourceId"), parents: metadata.kept("parent"), blockers: metadata.kept("depends_on"))
    }
    return translation
  }

  private static func record(of document: Document, stem: String, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    var id = stem
    record.name = stem
    for (key, texts) in document.foreignPairs {
      switch key {
      case "id": id = texts.first ?? id
      case "tags": record.tags = SourceRecord.list(texts)
      case "created": record.created = record.readTime(key, texts.first, in: .utc)
      case "updated": record.updated = record.readTime(key, texts.first, in: .utc)
      case "completed": record.closed = record.readTime(key, texts.first, in: .utc)
      default: record.readFrontmatter(key, texts)
      }
    }
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    // The first release took such a folder for Backlog.md's.
    record.formerIdentity = "\(ImportFormat.backlog.rawValue):\(id.lowercased())"
    // Deleting a task archives it, and so does tidying up a finished one.
    if record.status == "archived" { record.statusMeaning = record.closed == nil ? .abandoned : .done }
    record.description = document.bodyText.trimmed
    return record
  }
}
