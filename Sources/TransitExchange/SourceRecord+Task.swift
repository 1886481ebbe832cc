import TransitKit
import UnicodeText

/// Making a record fit the shape of a task. What has no place in one is kept in its metadata or its description.
extension SourceRecord {
  /// The frontmatter has a limit, so imported metadata gets only a part of it.
  private static let roomForMetadata = Limits.frontmatterBytes / 4
  private static let longestMetadataEntry = 2000
  /// What an entry takes in a file besides its key and value.
  private static let entryOverhead = 8

  /// The task, complete but for its project, number and path.
  mutating func makeTask(id: UniqueID, identity: String, status: Status, now: Timestamp) -> TransitTask {
    description = description.withLineFeeds
    var task = TransitTask(id: id, name: fittingName(), path: "")
    for field in Field.all { task.fields[field.key] = value(of: field) }
    setDates(of: &task, status: status, now: now)

    var entries = fittingMetadata()
    // A task that comes from Transit is known by its UUID.
    if uuid == nil {
      entries[MetadataKey.importID] = identity
      entries["import.status"] = self.status.isBlank ? nil : String(self.status.trimmed.prefix(200))
    }
    task.metadata = entries
    task.description = description.isBlank ? "" : description
    return task
  }

  /// A name that is too long or has several lines is cut, and put whole at the top of the description.
  private mutating func fittingName() -> String {
    let whole = name.withLineFeeds.trimmed
    guard !whole.isEmpty else { return "Untitled" }
    guard whole.count > Limits.nameCharacters || whole.contains("\n") else { return whole }
    description = description.isEmpty ? whole : whole + "\n\n" + description
    return String(whole.prefix { $0 != "\n" }.prefix(Limits.nameCharacters)).trimmed
  }

  private mutating func value(of field: Field) -> FieldValue? {
    // Other trackers have many words for a type, and often tell it only by a label.
    if field.key == TaskField.type.key { return try? field.value(stated: taskType().rawValue) }
    switch field.kind {
    case .choice, .text, .link:
      guard let word = texts[field.key] else { return field.defaultValue }
      if let value = try? field.value(stated: word) { return value }
      keepUnmapped(field.key.rawValue, word)
      return field.defaultValue
    case .day:
      return days[field.key].map(FieldValue.day)
    case .set, .links:
      var seen: Set<String> = []
      return .set(items[field.key, default: []].map(\.trimmed).filter { !$0.isEmpty && seen.insert($0).inserted })
    case .project, .map:
      return nil
    }
  }

  private mutating func taskType() -> TaskType {
    let labelled = { [tags] in tags.lazy.compactMap(Vocabulary.type(for:)).first }
    let known = type.flatMap(Vocabulary.type(for:)) ?? labelled() ?? type.flatMap(Vocabulary.type(stated:))
    if let type, known == nil { noteUnmapped("type", type) }
    let meant = known ?? .standard
    if type?.bareWord != meant.rawValue { keep("type", type) }
    return meant
  }

  /// A source that does not say when something happened is taken at the last time that it does know.
  private mutating func setDates(of task: inout TransitTask, status: Status, now: Timestamp) {
    let lastKnown = updated ?? created
    let lastChange = statusChanged ?? lastKnown ?? now
    let completion = status.isTerminal ? closed ?? lastChange : nil
    task.lifecycle = Lifecycle(status: status, lastChange: completion ?? lastChange, completion: completion)
    task.approvalDate = approved
    task.creationDate = created ?? min(closed ?? now, updated ?? now, now)
    task.modificationDate = lastKnown ?? Timestamp(seconds: 0)
    if !status.isTerminal { keep("closed", closed?.wholeSeconds) }
  }

  /// The entries that fit in the frontmatter. Each of the others becomes a section of the description.
  private mutating func fittingMetadata() -> [String: String] {
    var fitting: [String: String] = [:]
    var room = Self.roomForMetadata
    for (key, value) in metadata.sorted(by: <) {
      let size = key.utf8.count + value.utf8.count + Self.entryOverhead
      guard size <= min(room, Self.longestMetadataEntry) else {
        addSection(key, value.withLineFeeds)
        continue
      }
      fitting[key] = value
      room -= size
    }
    return fitting
  }
}
