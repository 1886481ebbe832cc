import Platform
import TransitKit
import TransitStore
import UnicodeText

/// Backlog.md's `backlog/` folder. Its dates name no zone, and are UTC.
enum BacklogFolder {
  private static let folders = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]

  static func translate(_ source: ImportSource) throws -> Translation {
    let (files, given) = (source.files, source.path?.resolved ?? ".")
    let root = try [given, given / "backlog", given / ".backlog", given.parent].first { root in
      try (root != given.parent || folders.contains(given.name))
        && folders.contains { try files.exists(root.appending($0)) }
    }
    guard let root else {
      throw TransitError.refusal(at: source.name, "This is not a Backlog.md folder, which has tasks/ in it.")
    }

    var translation = Translation(of: source)
    let config =
      try files.read((root / "config.yml").resolved) ?? files.read((root.parent / "backlog.config.yml").resolved)
    let settings = Document(Array("---\n\(config.flatMap(Document.plainText) ?? "")\n---\n".utf8)).foreignPairs
    translation.project = settings.first { $0.key.bareWord == "projectname" }?.texts.first
    for folder in folders {
      for path in try markdownFiles(in: root.appending(folder), files: files, warnings: &translation.warnings) {
        let place = path.relative(to: root.parent)?.string ?? path.string
        let document = try files.readStream(path, limit: Limits.fileBytes).map(Document.init) ?? .tooLarge
        if let problem = document.damage(at: place) {
          throw TransitError.refusal(
            at: "\(place):\(problem.line)", problem.cause, fix: "Mend that file, or move it away.")
        }
        let bytes = document.bytes
        try ImportSource.checkMarks(in: bytes, of: place)
        translation.inputSize += bytes.count
        guard translation.inputSize <= Limits.importBytes else {
          throw TransitError.refusal(at: source.name, "It holds more than 512 MiB.", fix: "Import it in parts.")
        }
        try translation.add(record(of: document, stem: path.stem, in: folder, at: place))
      }
    }
    for kind in ["docs", "decisions", "milestones"] {
      let count = try markdownFiles(in: root.appending(kind), files: files, warnings: &translation.warnings).count
      if count > 0 {
        translation.warnings.append("\(kind)/ holds no tasks, so its \(count.counting("file")) stayed behind.")
      }
    }
    return translation
  }

  private static func markdownFiles(in folder: FilePath, files: FileSystem, warnings: inout [String]) throws
    -> [FilePath]
  {
    try files.entries(of: folder).filter { !$0.name.hasPrefix(".") }.sorted { $0.name < $1.name }.flatMap {
      entry -> [FilePath] in
      let path = folder.appending(entry.name)
      if entry.kind == .folder { return try markdownFiles(in: path, files: files, warnings: &warnings) }
      guard entry.name.lowercased().hasSuffix(".md"), entry.name.lowercased() != "readme.md" else { return [] }
      if entry.kind != .file { warnings.append("\(path) is not a regular file, and was not read.") }
      return entry.kind == .file ? [path] : []
    }
  }

  private static func record(of document: Document, stem: String, in folder: String, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    // A file is called "task-12 - Its-title.md".
    let named = stem.split(separator: " - ", maxSplits: 1).map(String.init)
    var id = named.first ?? stem
    record.name = named.last ?? stem
    for (key, texts) in document.foreignPairs {
      guard let text = texts.first else { continue }
      switch key.bareWord {
      case "id": id = text
      case "title": record.name = text.split(whereSeparator: \.isNewline).joined(separator: " ")
      case "status": record.status = text
      case "type": record.type = text
      case "labels": record.tags = texts.count == 1 ? text.split(separator: ",").map(String.init) : texts
      case "createddate": record.created = record.time(key, text, in: .utc)
      case "updateddate": record.updated = record.time(key, text, in: .utc)
      case "completeddate": record.closed = record.time(key, text, in: .utc)
      case "duedate", "due": record.readDue(text, in: .utc)
      case "assignee": record.keep("assignees", texts)
      default: record.keep(key, texts)
      }
    }
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.isArchived = folder.hasPrefix("archive")
    if folder == "completed", Vocabulary.status(for: record.status)?.isTerminal != true { record.statusMeaning = .done }
    readBody(String(decoding: document.body, as: UTF8.self).withLineFeeds, into: &record)
    return record
  }

  /// Takes the comments out, and with them the markers by which Backlog.md finds its sections.
  private static func readBody(_ body: String, into record: inout SourceRecord) {
    var lines = body.lines[...]
    var kept: [Substring] = []
    // The places in `kept` of the lines that are not blank.
    var written: [Int] = []
    let isEnd = { (line: Substring) in line.contains("COMMENTS:END") }
    let lastEnd = lines.lastIndex(where: isEnd) ?? -1
    while let line = lines.popFirst() {
      let marker = line.trimmed.hasPrefix("<!--") ? line.trimmed.dropFirst(4).dropLast(3).trimmed : ""
      if marker == "COMMENTS:BEGIN", lines.startIndex <= lastEnd, let end = lines.firstIndex(where: isEnd) {
        if let heading = written.last, kept[heading].utf8.count < 100, kept[heading].trimmed == "## Comments" {
          kept.removeSubrange(written.removeLast()...)
        }
        readComments(lines[..<end], into: &record)
        lines = lines[(end + 1)...].drop(while: \.isBlank)
      } else if marker.contains(" ") || !(marker.hasSuffix(":BEGIN") || marker.hasSuffix(":END")) {
        if !line.isBlank { written.append(kept.count) }
        kept.append(line)
      }
    }
    record.description = kept.joined(separator: "\n").trimmed
  }

  /// Each is `author:` and `created:` lines, then its text between two `---`.
  private static func readComments(_ block: ArraySlice<Substring>, into record: inout SourceRecord) {
    let isHeader = { (line: Substring) in line.hasPrefix("author:") || line.hasPrefix("created:") }
    var rest = block.drop(while: \.isBlank)
    while !rest.isEmpty {
      let header = rest.prefix { isHeader($0) || $0.isBlank }
      rest = rest[header.endIndex...]
      if rest.first?.trimmed == "---" { rest.removeFirst() }
      // The text may have rules of its own, so only one before the next header, or at the end, closes it.
      let end = rest.indices.first {
        rest[$0].trimmed == "---" && rest[($0 + 1)...].first { !$0.isBlank }.map(isHeader) ?? true
      }
      let value = { (key: String) in header.first { $0.hasPrefix(key) }?.dropFirst(key.count).trimmed }
      let date = record.time("comment", value("created:"), in: .utc)
      record.addComment(rest[..<(end ?? rest.endIndex)].joined(separator: "\n").trimmed, by: value("author:"), at: date)
      rest = rest[(end.map { $0 + 1 } ?? rest.endIndex)...].drop(while: \.isBlank)
    }
  }
}
