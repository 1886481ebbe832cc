import JSONText
import TransitKit
import UnicodeText

/// What `import` reads.
package enum ImportFormat: String, CaseIterable, Sendable {
  case trello, github, backlog, taskwarrior, beads, todotxt, markdown, csv, transit

  var isJSON: Bool { [.trello, .github, .taskwarrior, .beads, .transit].contains(self) }

  /// Nil for a backup, which is restored as it is.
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
    guard let format = try source.isFolder ? .backlog : Self.detect(in: source) else {
      let isEmpty = source.bytes.allSatisfy { $0 <= 0x20 || $0 == UInt8(ascii: "[") || $0 == UInt8(ascii: "]") }
      throw .refusal(
        at: source.place(line: 1), isEmpty ? "The list in it is empty." : "This is in no format that Transit can tell.",
        fix: "If it is an export, name its format with --from: \(Self.allCases.map(\.rawValue).listed("or")).")
    }
    self = format
  }

  private static func detect(in source: ImportSource) throws(TransitError) -> ImportFormat? {
    if source.seemsToBeJSON {
      for item in try source.jsonItems() {
        if let format = ImportFormat(of: item.value) { return format }
      }
      return nil
    }
    if ["csv", "tsv"].contains(source.suffix) { return .csv }
    if ["md", "markdown"].contains(source.suffix) { return .markdown }
    if CSVTable.layout(of: source.bytes).map({ $0.knownColumns > 1 }) == true { return .csv }
    if try TodoMarkdown.hasItems(source) { return .markdown }
    return source.suffix == "txt" || TodoText.isLikely(source) ? .todotxt : nil
  }

  private init?(of value: JSON) {
    let signs: [(ImportFormat, [String])] = [
      (.transit, ["version", "tasks"]), (.trello, ["cards"]), (.trello, ["idList"]), (.trello, ["lists", "name"]),
      (.github, ["number", "title"]), (.github, ["total_count", "items"]), (.taskwarrior, ["description", "uuid"]),
      (.beads, ["id", "title"]), (.taskwarrior, ["description", "entry"]),
    ]
    guard let match = signs.first(where: { $1.allSatisfy { value[$0] != nil } }) else { return nil }
    self = match.0
  }
}
