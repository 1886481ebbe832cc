import TransitKit
import UnicodeText

/// Any source's records as Transit's tasks: identified, mapped, and made to fit.
struct Conversion {
  /// Oldest first.
  private(set) var tasks: [IncomingTask] = []
  private(set) var mappings: [Import.Mapping] = []
  private(set) var passedOver: [String: Int]
  private(set) var unmapped: [String] = []

  init(_ translation: Translation, as options: Import, format: ImportFormat, fallbackProject: String, now: Timestamp) {
    passedOver = translation.passedOver
    let records = translation.records
    let sharedProject = translation.project.flatMap {
      $0.isBlank ? nil : String($0.trimmed.prefix(Limits.nameCharacters))
    }
    let sharedDescription = translation.projectDescription?.withLineFeeds
    var earlier: [String: [Int]] = [:]
    var places: [[String]: Int] = [:]
    var repeats: [String: Int] = [:]
    var ids: Set<UniqueID> = []
    for index in records.indices {
      var record = records[index]
      // Two projects' lists can both say "Write the docs", and have no id to tell those apart.
      let scope = record.hasOwnID ? nil : options.project.map { Slug.make(from: $0, fallback: "project") }
      let identity = [format.rawValue, scope, record.identity].compactMap(\.self).joined(separator: ":")
      if record.hasOwnID {
        guard earlier[identity]?.suffix(100).contains(where: { record.isSame(as: records[$0]) }) != true else {
          passedOver["repeated record", default: 0] += 1
          continue
        }
        earlier[identity, default: []].append(index)
      }
      repeats[identity, default: 0] += 1
      let unique = repeats[identity].map { $0 > 1 ? "\(identity)~\($0)" : identity } ?? identity

      let mapping = Self.mapping(of: record, as: options)
      let key = [mapping.source, mapping.status.rawValue]
      let place = places[key] ?? mappings.count
      if place == mappings.count { mappings.append(mapping) }
      places[key] = place
      mappings[place].count += 1
      let lost = (mapping.isKnown ? [] : ["status \(mapping.source.quoted)"]) + record.unmapped
      if !lost.isEmpty { unmapped.append("\(record.place): \(lost.listed())") }

      let own = record.project.flatMap { $0.isBlank ? nil : $0.trimmed } ?? sharedProject
      if options.project != nil, record.project != nil { record.keep("project", own) }
      let id = record.uuid.flatMap { ids.insert($0).inserted ? $0 : nil } ?? .imported(unique)
      var incoming = IncomingTask(
        task: Self.task(from: record, id: id, identity: unique, status: mapping.status, now: now),
        project: options.project ?? String((own ?? fallbackProject).prefix(Limits.nameCharacters)),
        comments: record.comments, place: record.place)
      incoming.projectDescription = record.project == nil ? sharedDescription : nil
      tasks.append(incoming)
    }
    tasks = tasks.indices.sorted { tasks[$0].task.creationDate ?? now < tasks[$1].task.creationDate ?? now }.map {
      tasks[$0]
    }
  }

  private static func mapping(of record: SourceRecord, as options: Import) -> Import.Mapping {
    let word = record.status.trimmed
    let meaning =
      options.chosenStatus(for: word) ?? record.statusMeaning ?? (word.isEmpty ? .idea : Vocabulary.status(for: word))
    let status = record.isArchived && meaning != .done ? .abandoned : meaning
    return Import.Mapping(source: word, isArchived: status != meaning, status: status ?? .idea, isKnown: status != nil)
  }

  private static func task(from record: SourceRecord, id: UniqueID, identity: String, status: Status, now: Timestamp)
    -> TransitTask
  {
    var record = record
    let name = record.name.withLineFeeds.trimmed
    var task = TransitTask(id: id, name: name.isEmpty ? "Untitled" : name, path: "")
    record.description = record.description.withLineFeeds
    if name.count > Limits.nameCharacters || name.contains("\n") {
      task.name = String(name.prefix { $0 != "\n" }.prefix(Limits.nameCharacters)).trimmed
      record.description = name + (record.description.isEmpty ? "" : "\n\n") + record.description
    }
    let type = record.type.flatMap(Vocabulary.type)
    task.type = type ?? record.tags.lazy.compactMap(Vocabulary.type).first ?? .standard
    if record.type?.bareWord != task.type?.rawValue { record.keep("type", record.type) }
    var seenTags: Set<String> = []
    task.tags = record.tags.map(\.trimmed).filter { !$0.isEmpty && seenTags.insert($0).inserted }
    task.due = record.due

    // A source that does not say when something happened is taken at the last time that it does know.
    let known = record.updated ?? record.created
    let closed = status.isTerminal ? record.closed ?? record.statusChanged ?? known ?? now : nil
    task.creationDate = record.created ?? [record.closed, record.updated, now].compactMap(\.self).min()
    task.lifecycle = Lifecycle(
      status: status, lastChange: closed ?? record.statusChanged ?? known ?? now, completion: closed)
    task.modificationDate = known ?? Timestamp(seconds: 0)
    if !status.isTerminal { record.keep("closed", record.closed?.wholeSeconds) }

    // The frontmatter has a limit, so what is long goes into the description.
    var room = Limits.frontmatterBytes / 4
    for (key, value) in record.metadata.sorted(by: <) {
      let size = key.utf8.count + value.utf8.count + 8
      if size > min(room, 2000) {
        record.addSection(key, value.withLineFeeds)
      } else {
        (task.metadata[key], room) = (value, room - size)
      }
    }
    if record.uuid == nil {
      task.metadata[TransitTask.importKey] = identity
      task.metadata["import.status"] = record.status.isBlank ? nil : String(record.status.trimmed.prefix(200))
    }
    task.description = record.description.isBlank ? "" : record.description
    return task
  }
}

extension SourceRecord {
  fileprivate func isSame(as other: SourceRecord) -> Bool {
    (name, description, status, tags, metadata, comments) == (
      other.name, other.description, other.status, other.tags, other.metadata, other.comments
    )
      && (type, project, due, isArchived) == (other.type, other.project, other.due, other.isArchived)
      && [created, updated, closed] == [other.created, other.updated, other.closed]
  }
}
