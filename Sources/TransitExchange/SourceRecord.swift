import TransitKit
import UnicodeText

/// One task as another tracker tells it. Every importer is a translation into these.
struct SourceRecord {
  /// Where in the input it is, for a message.
  let place: String
  /// What tells it from the source's other tasks, and stays the same when the task is edited there.
  var identity = ""
  /// Whether that is an id that the source gave. Otherwise it is made from the text, and a repeat is another task.
  var hasOwnID = true
  /// The identity that an earlier release gave the task, with its format. A task that has it and this name is the same.
  var formerIdentity: String?
  /// Which of several files with the same title it is from. Their tasks differ, even where their identities do not.
  var plan: String? {
    get { metadata["import.plan"] }
    set { metadata["import.plan"] = newValue }
  }
  /// The task's UUID, if it came from Transit.
  var uuid: UniqueID?
  var name = ""
  var description = ""
  /// The source's word for the status. It is what `--map` matches.
  var status = ""
  /// What that word means in this format, if the format says. Otherwise it is looked up.
  var statusMeaning: Status?
  /// Whether the source has put the task away. Unless it is done, it is then abandoned.
  var isArchived = false
  var project: String?
  // What the source gives for the declared fields, by their kind.
  var texts: [FieldKey: String] = [:]
  var items: [FieldKey: [String]] = [:]
  var days: [FieldKey: Day] = [:]
  var created: Timestamp?
  var updated: Timestamp?
  var statusChanged: Timestamp?
  var approved: Timestamp?
  var closed: Timestamp?
  var comments: [TaskComment] = []
  /// Comments that an earlier release left in the metadata. A task that is here already does not get them again.
  var commentsOfNewTask: [TaskComment] = []
  var metadata: [String: String] = [:]
  /// The values that should have become a field of Transit's, and are in the metadata instead.
  private(set) var unmapped: [String] = []

  init(place: String) { self.place = place }

  /// The source's word for the type. Without one, a tag may tell.
  var type: String? {
    get { texts[TaskField.type.key] }
    set { texts[TaskField.type.key] = newValue }
  }

  var tags: [String] {
    get { items[TaskField.tags.key] ?? [] }
    set { items[TaskField.tags.key] = newValue }
  }

  var due: Day? { days[TaskField.due.key] }

  /// Keeps a fact for which Transit has no field, as `import.<key>`.
  mutating func keep(_ key: String, _ value: String?) {
    guard let value, !value.isBlank else { return }
    // These two are set for every task, and must not be written over.
    let renamed = ["id": "sourceId", "status": "sourceStatus"]
    let name = "import." + (renamed[key] ?? String(key.trimmed.prefix(200)))
    let separator = metadata[name] == nil ? "" : ", "
    metadata[name, default: ""] += separator + value
  }

  mutating func keep(_ key: String, _ values: [String]) { keep(key, values.joined(separator: ", ")) }

  /// Identifies the task by an id that other projects use too, since each counts from 1, and by something else that lasts.
  mutating func identify(byLocalID id: String, and distinction: String?) {
    identity = "\(id.lowercased().prefix(200)) \((distinction ?? "").prefix(200))".trimmed
    keep("id", id)
  }

  /// An identity for a record that has no id, made from what it says.
  mutating func identify(byText parts: [String]) {
    let hexDigits = UniqueID.imported(parts.joined(separator: "\n")).description.filter { $0 != "-" }
    identity = String(hexDigits.suffix(16))
    hasOwnID = false
  }

  /// Reads a date. One that cannot be read is kept as text, and reported.
  mutating func readTime(_ key: String, _ text: String?, in zone: Zone) -> Timestamp? {
    readDate(key, text)?.moment(in: zone)
  }

  /// Of a moment, the field gets the day that it falls on here. Its time of day is kept beside that.
  mutating func setDay(_ date: WrittenDate?, of key: FieldKey, in zone: Zone) {
    guard let moment = date?.moment(in: zone) else { return }
    let wallClock = moment.wallClock(in: zone)
    days[key] = wallClock.day
    if wallClock.seconds != 0 { keep("\(key)Time", moment.wholeSeconds) }
  }

  mutating func readDue(_ text: String?, in zone: Zone) {
    setDay(readDate("due", text), of: TaskField.due.key, in: zone)
  }

  mutating func addSection(_ title: String?, _ text: String?) {
    guard let text, !text.isBlank else { return }
    if !description.isEmpty { description += "\n\n" }
    if let title { description += "## \(title.printable)\n\n" }
    description += text
  }

  mutating func addComment(_ text: String?, by author: String?, at date: Timestamp?) {
    guard let text, !text.isBlank else { return }
    let name = author?.isBlank == false ? author?.trimmed : nil
    comments.append(
      TaskComment(
        author: name, date: date, isFromAgent: false,
        text: text.withLineFeeds))
  }

  mutating func readDate(_ key: String, _ text: String?) -> WrittenDate? {
    guard let text, !text.isBlank else { return nil }
    // Go writes a time that was never set as the year 1.
    if let date = try? WrittenDate(typed: text) { return date.day.year == 1 ? nil : date }
    keepUnmapped(key, text)
    return nil
  }

  /// Keeps a value that should have filled a field and could not, and notes that for the report.
  mutating func keepUnmapped(_ key: String, _ text: String) {
    keep(key, text)
    noteUnmapped(key, text)
  }

  /// Only notes it, for a value that is in the metadata already.
  mutating func noteUnmapped(_ what: String, _ text: String) { unmapped.append("\(what) \(text.quoted)") }
}
