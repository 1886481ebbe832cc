import Platform
import TransitKit
import TransitStore
import UnicodeText

/// Backlog.md's `backlog/` folder. Its dates name no zone, and are UTC.
enum BacklogFolder {
  private static let taskFolders = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]
  private static let otherFolders = ["docs", "decisions", "milestones"]

  /// Finds the backlog's own folder. The user may have named it, the repository around it, or a task folder in it.
  static func findRoot(of source: ImportSource) throws -> FilePath? {
    let given = source.path?.resolved ?? "."
    let above = taskFolders.contains(given.name) ? [given.parent] : []
    return try ([given, given / "backlog", given / ".backlog"] + above).first { candidate in
      try taskFolders.contains { try source.files.exists(candidate.appending($0)) }
    }
  }

  static func translate(_ source: ImportSource) throws -> Translation {
    guard let root = try findRoot(of: source) else {
      throw TransitError.refusal(at: source.name, "This is not a Backlog.md folder, which has tasks/ in it.")
    }
    let backlog = TaskFolder(source: source, root: root)
    var translation = Translation(of: source)
    translation.project =
      try backlog.settings(at: root / "config.yml")["projectname"]
      ?? backlog.settings(at: root.parent / "backlog.config.yml")["projectname"]
    let milestones = try milestoneNames(in: backlog)
    for folder in taskFolders {
      try backlog.forEachFile(in: folder, of: &translation) { document, path, place, translation in
        var record = record(of: document, stem: path.stem, in: folder, at: place)
        record.readMilestone(record.metadata.kept("milestone").first.map { milestones[$0.lowercased()] ?? $0 })
        try translation.add(record)
      }
    }
    for folder in otherFolders {
      let count = try backlog.markdownFiles(in: root.appending(folder), warnings: &translation.warnings).count
      if count > 0 {
        translation.warnings.append("\(folder)/ holds no tasks, so its \(count.counting("file")) stayed behind.")
      }
    }
    translation.linkScheme = LinkScheme(reach: .project, read: links)
    return translation
  }

  /// A task names its milestone by an id such as `m-7`, or by its title.
  private static func milestoneNames(in backlog: TaskFolder) throws -> [String: String] {
    var names: [String: String] = [:]
    var warnings: [String] = []
    for folder in ["archive/milestones", "milestones"] {
      for path in try backlog.markdownFiles(in: backlog.root.appending(folder), warnings: &warnings) {
        let pairs = Document(try backlog.source.files.readStream(path, limit: Limits.fileBytes) ?? []).foreignPairs
        guard let id = pairs.first(where: { $0.key == "id" })?.texts.first else { continue }
        names[id.lowercased()] = pairs.first { $0.key == "title" }?.texts.first?.withShortMarkRuns
      }
    }
    return names
  }

  private static func record(of document: Document, stem: String, in folder: String, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    // A file is called "task-12 - Its-title.md".
    let partsOfStem = stem.split(separator: " - ", maxSplits: 1).map(String.init)
    var id = partsOfStem.first ?? stem
    record.name = partsOfStem.last ?? stem
    for (key, texts) in document.foreignPairs {
      guard let text = texts.first else { continue }
      switch key.bareWord {
      case "id": id = text
      case "labels": record.tags = SourceRecord.list(texts)
      case "createddate": record.created = record.readTime(key, text, in: .utc)
      case "updateddate": record.updated = record.readTime(key, text, in: .utc)
      case "completeddate": record.closed = record.readTime(key, text, in: .utc)
      default: record.readFrontmatter(key, texts)
      }
    }
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.isArchived = folder.hasPrefix("archive")
    if folder == "completed", Vocabulary.status(for: record.status)?.isTerminal != true { record.statusMeaning = .done }
    BacklogBody.read(document.bodyText, into: &record)
    return record
  }

  private static func links(in metadata: [String: String]) -> ForeignLinks {
    func ids(_ texts: [String]) -> [String] { texts.flatMap { $0.split(separator: ",") }.map { plainID($0.trimmed) } }
    return ForeignLinks(
      ids: ids(metadata.kept("sourceId")), parents: ids(metadata.kept("parent_task_id", "parent")),
      blockers: ids(metadata.kept("dependencies")))
  }

  /// `BACK-04.1` and `task-4.01` are one task, because a project can change its prefix and pad its numbers.
  private static func plainID(_ id: String) -> String {
    let numbers = id.drop { !$0.isNumber }.split(separator: ".").map { Int($0) }
    guard !numbers.isEmpty, !numbers.contains(nil) else { return id }
    let prefix = id.lowercased().hasPrefix("draft") ? "draft-" : "task-"
    return prefix + numbers.compactMap { $0.map(String.init) }.joined(separator: ".")
  }
}
