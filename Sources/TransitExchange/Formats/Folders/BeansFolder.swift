import Platform
import TransitKit
import TransitStore
import UnicodeText

/// The `.beans/` folder of beans. Its archive holds finished beans, whose status still says how they ended.
enum BeansFolder {
  /// The user may have named the folder or the repository around it.
  static func findRoot(of source: ImportSource) throws -> FilePath? {
    let given = source.path?.resolved ?? "."
    if try source.files.exists(given / ".beans") { return given / ".beans" }
    return [".beans", "beans"].contains(given.name) ? given : nil
  }

  static func translate(_ source: ImportSource) throws -> Translation {
    let root = try findRoot(of: source) ?? source.path?.resolved ?? "."
    let folder = TaskFolder(source: source, root: root)
    var translation = Translation(of: source)
    translation.project = try folder.settings(at: root.parent / ".beans.yml")["project.name"] ?? root.parent.name
    var records: [SourceRecord] = []
    try folder.forEachFile(in: nil, of: &translation) { document, path, place, translation in
      guard document.foreignPairs.contains(where: { $0.key == "title" }) else {
        translation.passedOver["other Markdown file", default: 0] += 1
        return
      }
      try translation.countText(ofSize: document.bytes.count, at: place)
      records.append(record(of: document, stem: path.stem, at: place))
    }
    guard !records.isEmpty else {
      throw TransitError.refusal(at: source.name, "There is no bean in it.", fix: "Name the project's .beans/ folder.")
    }
    let byID = Dictionary(records.map { ($0.metadata.kept("sourceId"), $0) }) { first, _ in first }
    for var record in records {
      record.readMilestone(milestone(above: record, among: byID)?.name)
      try translation.add(record)
    }
    translation.linkScheme = LinkScheme(reach: .tracker) { metadata in
      ForeignLinks(
        ids: metadata.kept("sourceId"), parents: metadata.kept("parent"), blockers: metadata.kept("blocked_by"),
        blocked: metadata.kept("blocking"))
    }
    return translation
  }

  /// A milestone is a bean too, and is at most an epic and a feature above a task.
  private static func milestone(above record: SourceRecord, among byID: [[String]: SourceRecord]) -> SourceRecord? {
    let ancestors = sequence(first: record) { byID[$0.metadata.kept("parent")] }
    return ancestors.dropFirst().prefix(10).first { $0.type == "milestone" }
  }

  private static func record(of document: Document, stem: String, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    for (key, texts) in document.foreignPairs {
      switch key {
      case "tags": record.tags = SourceRecord.list(texts)
      case "created_at": record.created = record.readTime(key, texts.first, in: .utc)
      case "updated_at": record.updated = record.readTime(key, texts.first, in: .utc)
      default: record.readFrontmatter(key, texts)
      }
    }
    // A file is called "shop-a1b2--its-title.md", and only that says its id.
    let id = stem.split(separator: "--", maxSplits: 1).first.map(String.init) ?? stem
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.description = document.bodyText.trimmed
    return record
  }
}
