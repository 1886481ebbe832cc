import Platform
import TransitKit
import TransitStore
import UnicodeText

/// Backlog.md's `backlog/` folder. Its dates name no zone, and are UTC.
enum BacklogFolder {
  private static let taskFolders = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]
  private static let otherFolders = ["docs", "decisions", "milestones"]

  static func translate(_ source: ImportSource) throws -> Translation {
    let files = source.files
    let root = try findRoot(of: source)
    var translation = Translation(of: source)
    translation.project = try projectName(in: root, files: files)
    for folder in taskFolders {
      for path in try markdownFiles(in: root.appending(folder), files: files, warnings: &translation.warnings) {
        let place = path.relative(to: root.parent)?.string ?? path.string
        let document = try readDocument(at: path, place: place, files: files)
        let bytes = document.bytes
        try ImportSource.checkMarks(in: bytes, of: place)
        translation.inputSize += bytes.count
        guard translation.inputSize <= Limits.importBytes else {
          throw TransitError.refusal(at: source.name, "It holds more than 512 MiB.", fix: "Import it in parts.")
        }
        try translation.add(record(of: document, stem: path.stem, in: folder, at: place))
      }
    }
    for folder in otherFolders {
      let count = try markdownFiles(in: root.appending(folder), files: files, warnings: &translation.warnings).count
      if count > 0 {
        translation.warnings.append("\(folder)/ holds no tasks, so its \(count.counting("file")) stayed behind.")
      }
    }
    return translation
  }

  /// Finds the backlog's own folder. The user may have named it, the repository around it, or a task folder in it.
  private static func findRoot(of source: ImportSource) throws -> FilePath {
    let given = source.path?.resolved ?? "."
    let namesTaskFolder = taskFolders.contains(given.name)
    for candidate in [given, given / "backlog", given / ".backlog", given.parent] {
      if candidate == given.parent, !namesTaskFolder { continue }
      if try taskFolders.contains(where: { try source.files.exists(candidate.appending($0)) }) { return candidate }
    }
    throw TransitError.refusal(at: source.name, "This is not a Backlog.md folder, which has tasks/ in it.")
  }

  private static func projectName(in root: FilePath, files: FileSystem) throws -> String? {
    let inside = (root / "config.yml").resolved
    let beside = (root.parent / "backlog.config.yml").resolved
    guard let config = try files.read(inside) ?? files.read(beside) else { return nil }
    guard let yaml = Document.plainText(config) else { return nil }
    // Between fences, the file is read with the same tolerance as frontmatter.
    let settings = Document(Array("---\n\(yaml)\n---\n".utf8)).foreignPairs
    return settings.first { $0.key.bareWord == "projectname" }?.texts.first
  }

  /// Lists the Markdown files in a folder and its subfolders by name, without any README.
  private static func markdownFiles(in folder: FilePath, files: FileSystem, warnings: inout [String]) throws
    -> [FilePath]
  {
    var paths: [FilePath] = []
    let entries = try files.entries(of: folder).sorted { $0.name < $1.name }
    for entry in entries where !entry.name.hasPrefix(".") {
      let path = folder.appending(entry.name)
      if entry.kind == .folder {
        paths += try markdownFiles(in: path, files: files, warnings: &warnings)
        continue
      }
      let name = entry.name.lowercased()
      guard name.hasSuffix(".md"), name != "readme.md" else { continue }
      if entry.kind == .file {
        paths.append(path)
      } else {
        warnings.append("\(path) is not a regular file, and was not read.")
      }
    }
    return paths
  }

  /// Reads a task's file, and refuses one whose parts cannot be told apart.
  private static func readDocument(at path: FilePath, place: String, files: FileSystem) throws -> Document {
    let bytes = try files.readStream(path, limit: Limits.fileBytes)
    let document = bytes.map(Document.init) ?? .tooLarge
    if let problem = document.damage(at: place) {
      throw TransitError.refusal(at: "\(place):\(problem.line)", problem.cause, fix: "Mend that file, or move it away.")
    }
    return document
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
      case "title": record.name = text.split(whereSeparator: \.isNewline).joined(separator: " ")
      case "status": record.status = text
      case "type": record.type = text
      case "labels": record.tags = texts.count == 1 ? text.split(separator: ",").map(String.init) : texts
      case "createddate": record.created = record.readTime(key, text, in: .utc)
      case "updateddate": record.updated = record.readTime(key, text, in: .utc)
      case "completeddate": record.closed = record.readTime(key, text, in: .utc)
      case "duedate", "due": record.readDue(text, in: .utc)
      case "assignee": record.keep("assignees", texts)
      default: record.keep(key, texts)
      }
    }
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.isArchived = folder.hasPrefix("archive")
    if folder == "completed", Vocabulary.status(for: record.status)?.isTerminal != true { record.statusMeaning = .done }
    BacklogBody.read(String(decoding: document.body, as: UTF8.self).withLineFeeds, into: &record)
    return record
  }
}
