import TransitKit
import UnicodeText

/// Any source's records as Transit's tasks: identified, mapped, linked, and made to fit.
struct Conversion {
  /// Oldest first.
  private(set) var tasks: [IncomingTask] = []
  private(set) var links: [IncomingLink] = []
  /// In the order in which they first occur.
  private(set) var mappings: [Import.Mapping] = []
  private(set) var passedOver: [String: Int]
  /// For each task with a value that could not be mapped, where it is and which values.
  private(set) var unmapped: [String] = []
  /// The place in `mappings` of each source's word with each status.
  private var mappingPlaces: [String: [Status: Int]] = [:]

  /// - Parameter fallbackProject: The project of tasks for which neither the user nor the source names one.
  init(
    _ translation: Translation, as options: Import, format: ImportFormat, fallbackProject: String, held: HeldTasks,
    now: Timestamp
  ) {
    passedOver = translation.passedOver
    let sharedProject = Self.projectName(translation.project)
    let sharedDescription = translation.projectDescription?.withLineFeeds
    var identifier = RecordIdentifier(translation.records, format: format, project: options.project, held: held)
    var unmappedValues: [UniqueID: [String]] = [:]
    var withLongValues: [UniqueID: [String: String]] = [:]
    var withoutProject: Set<UniqueID> = []

    for index in translation.records.indices {
      guard let (id, identity) = identifier.identify(recordAt: index) else {
        passedOver["repeated record", default: 0] += 1
        continue
      }
      var record = translation.records[index]
      let mapping = Self.mapping(of: record, as: options)
      count(mapping)

      let ownProject = record.project?.isBlank == false ? record.project?.trimmed : sharedProject
      if options.project != nil, record.project != nil { record.keep("project", ownProject) }
      if options.project == nil, ownProject == nil { withoutProject.insert(id) }
      let task = record.makeTask(id: id, identity: identity, status: mapping.status, now: now)
      if record.metadata.keys.contains(where: { task.metadata[$0] == nil }) {
        withLongValues[id] = task.metadata.merging(record.metadata) { kept, _ in kept }
      }
      unmappedValues[id] = (mapping.isKnown ? [] : ["status \(mapping.source.quoted)"]) + record.unmapped

      let project = options.project ?? String((ownProject ?? fallbackProject).prefix(Limits.nameCharacters))
      let comments = record.comments + (held[id] == nil ? record.commentsOfNewTask : [])
      var incoming = IncomingTask(task: task, project: project, comments: comments, place: record.place)
      if record.project == nil { incoming.projectDescription = sharedDescription }
      tasks.append(incoming)
    }

    if let scheme = translation.linkScheme {
      let linker = Linker(tasks, stated: withLongValues, beside: held, format: format, scheme: scheme)
      links = linker.links
      unmappedValues.merge(linker.unmapped, uniquingKeysWith: +)
      inheritProjects(of: withoutProject)
    }
    unmapped = tasks.compactMap { item in
      let values = unmappedValues[item.task.id] ?? []
      return values.isEmpty ? nil : "\(item.place): \(values.listedInBrief())"
    }
    // Sorting the places saves moving the tasks about.
    let dates = tasks.map { $0.task.creationDate ?? now }
    tasks = tasks.indices.sorted { dates[$0] < dates[$1] }.map { tasks[$0] }
  }

  /// A sub-task that names no project is in its parent's, as in Asana. A parent comes before its sub-tasks there.
  private mutating func inheritProjects(of subtasks: Set<UniqueID>) {
    let places = Dictionary(zip(tasks.map(\.task.id), 0...)) { first, _ in first }
    for link in links where link.kind == .parent && subtasks.contains(link.task) {
      guard let child = places[link.task], let parent = places[link.target] else { continue }
      tasks[child].project = tasks[parent].project
    }
  }

  private static func projectName(_ text: String?) -> String? {
    guard let text, !text.isBlank else { return nil }
    return String(text.trimmed.prefix(Limits.nameCharacters))
  }

  private static func mapping(of record: SourceRecord, as options: Import) -> Import.Mapping {
    let word = record.status.trimmed
    let usualMeaning = { word.isEmpty ? .idea : Vocabulary.status(for: word) }
    let meaning = options.chosenStatus(for: word) ?? record.statusMeaning ?? usualMeaning()
    let status = record.isArchived && meaning != .done ? .abandoned : meaning
    return Import.Mapping(source: word, isArchived: status != meaning, status: status ?? .idea, isKnown: status != nil)
  }

  private mutating func count(_ mapping: Import.Mapping) {
    let place = mappingPlaces[mapping.source]?[mapping.status] ?? mappings.count
    if place == mappings.count {
      mappings.append(mapping)
      mappingPlaces[mapping.source, default: [:]][mapping.status] = place
    }
    mappings[place].count += 1
  }
}
