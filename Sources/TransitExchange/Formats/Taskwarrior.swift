import JSONText
import TransitKit

/// The output of `task export`.
enum Taskwarrior {
  /// The keys that a record is made from.
  private static let readKeys: Set = [
    "uuid", "description", "entry", "modified", "end", "due", "status", "project", "tags", "annotations", "depends",
  ]
  /// The working number and the urgency are worked out anew by each report.
  private static let keysNotKept = readKeys.union(["id", "urgency"])

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (task, place) in try source.jsonItems() {
      guard isTask(task) else {
        throw .refusal(at: place, "This is not a Taskwarrior task, which has a \"description\" and a \"uuid\".")
      }
      // Each time that it recurs is a task of its own. A template that was deleted still has its mask.
      if task.text("status") == "recurring" || (task.hasKey("mask") && !task.hasKey("parent")) {
        translation.passedOver["recurrence template", default: 0] += 1
        continue
      }
      try translation.add(record(of: task, at: place, zone: zone))
    }
    if translation.passedOver["recurrence template"] != nil {
      translation.warnings.append("Tasks do not recur in Transit. The occurrences that the export has were imported.")
    }
    translation.linkScheme = LinkScheme(reach: .tracker) {
      ForeignLinks(ids: $0.keptIdentity, blockers: $0.kept("dependencies"))
    }
    return translation
  }

  private static func isTask(_ object: JSON) -> Bool {
    // Other trackers have a description and a status too, but they also have a title.
    guard object.hasKey("description"), !object.hasKey("title") else { return false }
    return ["uuid", "entry", "status"].contains(where: object.hasKey)
  }

  private static func record(of task: JSON, at place: String, zone: Zone) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = task.text("description") ?? ""
    if let uuid = task.text("uuid") {
      record.identity = uuid.lowercased()
    } else {
      record.identify(byText: [record.name, date("entry", of: task) ?? ""])
    }
    record.created = record.readTime("entry", date("entry", of: task), in: .utc)
    record.updated = record.readTime("modified", date("modified", of: task), in: .utc)
    record.closed = record.readTime("end", date("end", of: task), in: .utc)
    record.readDue(date("due", of: task), in: zone)
    record.status = task.text("status") ?? "pending"
    if record.status == "pending", let start = record.readTime("start", date("start", of: task), in: .utc) {
      record.status = "started"
      record.statusChanged = start
    }
    if record.status == "waiting" { record.statusMeaning = .idea }
    record.project = task.text("project")
    record.tags = task.words("tags")
    for note in task.list("annotations") {
      let time = record.readTime("annotation", date("entry", of: note), in: .utc)
      record.addComment(note.string ?? note.text("description"), by: nil, at: time)
    }
    record.readPriority(task.text("priority"))
    record.keep("dependencies", task.words("depends"))
    record.keepRest(of: task, except: keysNotKept)
    return record
  }

  /// The date under a key, spelled so that `WrittenDate` reads it.
  private static func date(_ key: String, of object: JSON) -> String? {
    guard let text = object.text(key) else { return nil }
    // Before 2.0, and in the data files, a date is the seconds since 1970.
    guard (9...10).contains(text.count), let seconds = Int64(text) else { return text }
    return Timestamp(seconds: seconds).description
  }
}
