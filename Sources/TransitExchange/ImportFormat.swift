import JSONText
import TransitKit
import UnicodeText

/// What `import` reads.
package enum ImportFormat: String, CaseIterable, Sendable {
  case trello, github, backlog, taskwarrior, beads, todotxt, markdown, csv, transit

  var isJSON: Bool { [.trello, .github, .taskwarrior, .beads, .transit].contains(self) }

  /// Reads the source in this format. Returns nil for a backup, which is restored as it is.
  func translate(_ source: ImportSource, zone: Zone) throws -> Translation? {
    switch self {
    case .trello: try Trello.translate(source, zone: zone)
    case .github: try GitHubIssues.translate(source)
    case .backlog: try BacklogFolder.translate(source)
    case .taskwarrior: try Taskwarrior.translate(source, zone: zone)
    case .beads: try Beads.translate(source, zone: zone)
    case .todotxt where source.startsLikeJSON:
      throw TransitError.refusal(at: source.place(line: 1), "This is JSON, and not todo.txt.")
    case .todotxt: try TodoText.translate(source, zone: zone)
    case .markdown: try TodoMarkdown.translate(source)
    case .csv: try Spreadsheet.translate(source, zone: zone)
    case .transit: nil
    }
  }

  /// Tells the format from the content, and where that leaves doubt from the file's extension.
  init(detectedIn source: ImportSource) throws(TransitError) {
    guard let format = try Self.detect(in: source) else {
      let isEmptyList = source.bytes.allSatisfy { InputByte.isSpaceOrControl($0) || "[]".utf8.contains($0) }
      let cause = isEmptyList ? "The list in it is empty." : "This is in no format that Transit can tell."
      let names = Self.allCases.map(\.rawValue).listed("or")
      throw .refusal(
        at: source.place(line: 1), cause, fix: "If it is an export, name its format with --from: \(names).")
    }
    self = format
  }

  private static func detect(in source: ImportSource) throws(TransitError) -> ImportFormat? {
    if source.isFolder { return .backlog }
    if source.seemsToBeJSON { return try detectJSON(in: source) }
    if ["csv", "tsv"].contains(source.suffix) { return .csv }
    if ["md", "markdown"].contains(source.suffix) { return .markdown }
    if let layout = CSVTable.layout(of: source.bytes), layout.knownColumns > 1 { return .csv }
    if try TodoMarkdown.hasItems(source) { return .markdown }
    if source.suffix == "txt" || TodoText.isLikely(source) { return .todotxt }
    return nil
  }

  private static func detectJSON(in source: ImportSource) throws(TransitError) -> ImportFormat? {
    for (item, _) in try source.jsonItems() {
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
