/// A frontmatter key that Transit understands, in a task, a project, a comment or the tracker's settings.
package struct FieldKey: Hashable, Sendable, CustomStringConvertible {
  package let rawValue: String
  /// Keys are compared for every value of every task, and two numbers are told apart much sooner than two texts.
  private let digest: Int

  init(_ rawValue: String) {
    self.rawValue = rawValue
    digest = rawValue.utf8.reduce(0) { $0 &* 31 &+ Int($1) }
  }

  package static func == (left: FieldKey, right: FieldKey) -> Bool {
    left.digest == right.digest && left.rawValue == right.rawValue
  }

  /// The key that a text spells, in any case and with or without separators.
  package init?(typed text: String) {
    guard let key = Self.bySpelling[text] ?? Self.bySpelling[text.looseSpelling] else { return nil }
    self = key
  }

  package var description: String { rawValue }

  // The keys that are not declared fields.

  package static let id = FieldKey("id")
  package static let displayId = FieldKey("displayId")
  package static let name = FieldKey("name")
  package static let title = FieldKey("title")
  package static let status = FieldKey("status")
  package static let creationDate = FieldKey("creationDate")
  package static let lastStatusChangeDate = FieldKey("lastStatusChangeDate")
  package static let completionDate = FieldKey("completionDate")
  package static let modificationDate = FieldKey("modificationDate")
  package static let approvalDate = FieldKey("approvalDate")
  package static let archived = FieldKey("archived")
  package static let color = FieldKey("color")
  package static let gitRepo = FieldKey("gitRepo")
  package static let author = FieldKey("author")
  package static let date = FieldKey("date")
  package static let agent = FieldKey("agent")
  package static let format = FieldKey("format")
  package static let merge = FieldKey("merge")
  package static let next = FieldKey("next")
  package static let defaultProject = FieldKey("defaultProject")
  package static let close = FieldKey("close")
  package static let branch = FieldKey("branch")
  package static let movedFrom = FieldKey("movedFrom")

  /// Every key, in the order in which a new file lists them.
  package static let inFileOrder: [FieldKey] = {
    var keys: [FieldKey] = [.id, .displayId, .name, .title, .status]
    keys += Field.beforeDates.map(\.key)
    keys += [.color, .gitRepo, .archived]
    keys += [.creationDate, .lastStatusChangeDate, .approvalDate, .completionDate, .modificationDate]
    keys += Field.afterDates.map(\.key)
    return keys + [.author, .date, .agent, .format, .merge, .next, .defaultProject, .close, .branch, .movedFrom]
  }()

  /// Whether the key was the user's own in an earlier release, so that files may hold anything under it.
  ///
  /// A value there that Transit cannot use is a notice and not a problem.
  package var isLenient: Bool { !Self.keysOfFirstRelease.contains(rawValue) }

  private static let keysOfFirstRelease: Set = [
    "id", "displayId", "name", "title", "status", "type", "project", "tags", "due", "metadata", "color", "gitRepo",
    "creationDate", "lastStatusChangeDate", "completionDate", "modificationDate", "author", "date", "agent", "format",
    "merge",
  ]

  /// Whether the value is someone's own words, in which `#12` is text, as opposed to a keyword, number or date.
  package var isFreeText: Bool {
    switch Field.withKey(self)?.kind {
    case .text, .set, .map, .project: true
    case .choice, .day, .link, .links: false
    case nil: [.name, .title, .gitRepo, .author, .defaultProject, .branch].contains(self)
    }
  }

  private static let bySpelling: [String: FieldKey] = {
    var keys = ["colour": FieldKey.color]
    for key in inFileOrder {
      keys[key.rawValue] = key
      keys[key.rawValue.lowercased()] = key
    }
    return keys
  }()
}

extension Field {
  /// The fields that a new file lists between its status and its dates.
  package static let beforeDates = all.filter { $0.kind != .map }
  /// The fields that a new file lists last, because they take several lines.
  package static let afterDates = all.filter { $0.kind == .map }
}

extension String {
  /// The word in lower case, without spaces, dashes and underscores.
  var looseSpelling: String { lowercased().filter { !$0.isWhitespace && $0 != "-" && $0 != "_" } }
}
