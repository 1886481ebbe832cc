import JSONText
import TransitKit
import UnicodeText

/// What `import` reads.
package enum ImportFormat: String, CaseIterable, Sendable {
  case trello, github, backlog, taskwarrior, beads, todotxt, markdown, csv, taskmaster, beans
  case kanbanMD = "kanban-md"
  case transit

  var isJSON: Bool { [.trello, .github, .taskwarrior, .beads, .taskmaster, .transit].contains(self) }
  var isFolder: Bool { [.backlog, .beans, .kanbanMD].contains(self) }

  /// Reads the source in this format. Returns nil for a backup, which is restored as it is.
  func translate(_ source: ImportSource, choices: [ColumnChoice] = [], zone: Zone) throws -> Translation? {
    switch self {
    case .trello: try Trello.translate(source, zone: zone)
    case .github: try GitHubIssues.translate(source)
    case .backlog: try BacklogFolder.translate(source)
    case .taskwarrior: try Taskwarrior.translate(source, zone: zone)
    case .beads: try Beads.translate(source, zone: zone)
    case .todotxt where source.startsLikeJSON:
      throw TransitError.refusal(at: source.place(line: 1), "This is JSON, and not todo.txt.")
    case .todotxt: try TodoText.translate(source, zone: zone)
    case .markdown: try TodoMarkdown.translate(source, zone: zone)
    case .csv: try Spreadsheet.translate(source, choices: choices, zone: zone)
    case .taskmaster: try TaskMaster.translate(source)
    case .beans: try BeansFolder.translate(source)
    case .kanbanMD: try KanbanMDFolder.translate(source)
    case .transit: nil
    }
  }

  /// Tells the format from the content, and where that leaves doubt from the file's extension.
  init(detectedIn source: ImportSource, choices: [ColumnChoice] = []) throws {
    guard let format = try Self.detect(in: source, choices: choices) else {
      let isEmptyList = source.bytes.allSatisfy { InputByte.isSpaceOrControl($0) || "[]".utf8.contains($0) }
      let cause = isEmptyList ? "The list in it is empty." : "This is in no format that Transit can tell."
      let names = Self.allCases.map(\.rawValue).listed("or")
      throw TransitError.refusal(
        at: source.place(line: 1), cause, fix: "If it is an export, name its format with --from: \(names).")
    }
    self = format
  }

  private static func detect(in source: ImportSource, choices: [ColumnChoice]) throws -> ImportFormat? {
    if source.isFolder { return try detectFolder(source) }
    if source.seemsToBeJSON { return try detectJSON(in: source) }
    if ["csv", "tsv"].contains(source.suffix) { return .csv }
    if ["md", "markdown"].contains(source.suffix) { return .markdown }
    if !choices.isEmpty { return .csv }
    let header = HeaderRow.find(in: source.bytes)
    if let header, header.hasName, header.knownCount > 1 { return .csv }
    if try MarkdownList.hasItems(source) { return .markdown }
    // A sheet whose name column is unknown is refused as a sheet, which tells what to do.
    if let header, header.index == 0, header.knownCount > 1 { return .csv }
    if TodoText.isLikely(source) { return .todotxt }
    guard source.suffix == "txt" else { return nil }
    try TodoText.refuseProse(source)
    return .todotxt
  }

  private static func detectFolder(_ source: ImportSource) throws -> ImportFormat {
    let backlog = try BacklogFolder.findRoot(of: source)
    // kanban-md's folder has tasks/ in it too.
    if let board = try KanbanMDFolder.findRoot(of: source), backlog == nil || backlog == board { return .kanbanMD }
    if let backlog, backlog.name != ".taskmaster" { return .backlog }
    if try BeansFolder.findRoot(of: source) != nil { return .beans }
    throw TransitError.refusal(
      at: source.name, "This is not a folder of Backlog.md, beans or kanban-md.",
      fix:
        "Name backlog/, .beans/ or kanban/. Any other format is one file, such as .taskmaster/tasks/tasks.json or a plan's tasks.md."
    )
  }

  private static func detectJSON(in source: ImportSource) throws(TransitError) -> ImportFormat? {
    for (item, _) in try source.jsonItems() {
      if TaskMaster.isLikely(item), !item.hasKey("exportedAt") { return .taskmaster }
      for (format, keys) in telltaleKeys where keys.allSatisfy(item.hasKey) { return format }
    }
    return nil
  }

  /// The keys by which an object shows its format. The first row whose keys it has decides.
  private static let telltaleKeys: [(format: ImportFormat, keys: [String])] = [
    (.transit, ["version", "tasks"]),
    (.trello, ["cards"]),
    (.trello, ["idList"]),
    (.trello, ["lists", "name"]),
    (.github, ["number", "title"]),
    (.github, ["total_count", "items"]),
    (.taskwarrior, ["description", "uuid"]),
    (.beads, ["id", "title"]),
    (.taskwarrior, ["description", "entry"]),
  ]
}
