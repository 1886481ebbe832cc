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
  /// The source's word for the type. Without one, a tag may tell.
  var type: String?
  var project: String?
  var tags: [String] = []
  var due: Day?
  var created: Timestamp?
  var updated: Timestamp?
  var statusChanged: Timestamp?
  var closed: Timestamp?
  var comments: [TaskComment] = []
  var metadata: [String: String] = [:]
  /// The values that should have become a field of Transit's, and are in the metadata instead.
  private(set) var unmapped: [String] = []

  init(place: String) { self.place = place }

  /// Keeps a fact for which Transit has no field, as `import.<key>`.
  mutating func keep(_ key: String, _ value: String?) {
    guard let value, !value.isBlank else { return }
    // These two are set for every task, and must not be written over.
    let name = "import." + (["id": "sourceId", "status": "sourceStatus"][key] ?? String(key.trimmed.prefix(200)))
    let separator = metadata[name] == nil ? "" : ", "
    metadata[name, default: ""] += separator + value
  }

  mutating func keep(_ key: String, _ values: [String]) { keep(key, values.joined(separator: ", ")) }

  /// Identifies the task by an id that other projects use too, since each counts from 1, and by something else that lasts.
  mutating func identify(byLocalID id: String, and mark: String?) {
    identity = "\(id.lowercased().prefix(200)) \((mark ?? "").prefix(200))".trimmed
    keep("id", id)
  }

  /// An identity for a record that has no id, made from what it says.
  mutating func identify(byText parts: [String]) {
    identity = String(UniqueID.imported(parts.joined(separator: "\n")).description.filter { $0 != "-" }.suffix(16))
    hasOwnID = false
  }

  /// Reads a date. One that cannot be read is kept as text, and reported.
  mutating func time(_ key: String, _ text: String?, in zone: Zone) -> Timestamp? { date(key, text)?.moment(in: zone) }

  /// Of a moment, the due date is the day that it falls on here. Its time of day is kept beside that.
  mutating func setDue(_ date: WrittenDate?, in zone: Zone) {
    guard let moment = date?.moment(in: zone) else { return }
    due = moment.wallClock(in: zone).day
    if moment.wallClock(in: zone).seconds != 0 { keep("dueTime", moment.wholeSeconds) }
  }

  mutating func readDue(_ text: String?, in zone: Zone) { setDue(date("due", text), in: zone) }

  mutating func addSection(_ title: String?, _ text: String?) {
    guard let text, !text.isBlank else { return }
    let section = (title.map { "## \($0.printable)\n\n" } ?? "") + text
    description += (description.isEmpty ? "" : "\n\n") + section
  }

  mutating func addComment(_ text: String?, by author: String?, at date: Timestamp?) {
    guard let text, !text.isBlank else { return }
    comments.append(
      TaskComment(
        author: author.flatMap { $0.isBlank ? nil : $0.trimmed }, date: date, isFromAgent: false,
        text: text.withLineFeeds))
  }

  mutating func date(_ key: String, _ text: String?) -> WrittenDate? {
    guard let text, !text.isBlank else { return nil }
    // Go writes a time that was never set as the year 1.
    if let date = try? WrittenDate(typed: text) { return date.day.year == 1 ? nil : date }
    keep(key, text)
    unmapped.append("\(key) \(text.quoted)")
    return nil
  }
}

extension [UInt8] {
  /// Makes each CRLF, and each CR alone, an LF. It needs no second copy of the text.
  mutating func convertToLineFeeds() {
    guard var length = firstIndex(of: 0x0D) else { return }
    var followsReturn = false
    for index in length..<count {
      let byte = self[index]
      if byte != 0x0A || !followsReturn {
        self[length] = byte == 0x0D ? 0x0A : byte
        length += 1
      }
      followsReturn = byte == 0x0D
    }
    removeLast(count - length)
  }
}

extension String {
  /// The text with each CRLF, and each CR alone, as LF.
  var withLineFeeds: String {
    guard !allBytes({ $0 != 0x0D }) else { return self }
    var bytes = Array(utf8)
    bytes.convertToLineFeeds()
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The letters and digits alone, in lower case, so that `Done 🎉` and `to-do` are words that can be looked up.
  var bareWord: String { caseFolded.filter { $0.isLetter || ($0.isNumber && $0.isASCII) } }
}
