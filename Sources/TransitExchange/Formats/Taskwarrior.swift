import JSONText
import TransitKit

/// The output of `task export`.
enum Taskwarrior {
  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (task, place) in try source.jsonItems() {
      guard task["description"] != nil, ["uuid", "entry", "status"].contains(where: { task[$0] != nil }),
        task["title"] == nil
      else {
        throw .refusal(at: place, "This is not a Taskwarrior task, which has a \"description\" and a \"uuid\".")
      }
      try translation.add(record(of: task, at: place, zone: zone))
    }
    return translation
  }

  private static func record(of task: JSON, at place: String, zone: Zone) -> SourceRecord {
    var record = SourceRecord(place: place)
    // Before 2.0, and in the data files, a date is the seconds since 1970.
    func date(_ key: String, of object: JSON = task) -> String? {
      object.text(key).map { text in
        (9...10).contains(text.count) ? Int64(text).map { Timestamp(seconds: $0).description } ?? text : text
      }
    }
    record.name = task.text("description") ?? ""
    if let uuid = task.text("uuid") {
      record.identity = uuid.lowercased()
    } else {
      record.identify(byText: [record.name, date("entry") ?? ""])
    }
    record.created = record.time("entry", date("entry"), in: .utc)
    record.updated = record.time("modified", date("modified"), in: .utc)
    record.closed = record.time("end", date("end"), in: .utc)
    record.readDue(date("due"), in: zone)
    record.status = task.text("status") ?? "pending"
    if record.status == "pending", let start = record.time("start", date("start"), in: .utc) {
      (record.status, record.statusChanged) = ("started", start)
    }
    record.statusMeaning = ["waiting", "recurring"].contains(record.status) ? .idea : nil
    record.project = task.text("project")
    record.tags = task.words("tags")
    for note in task.list("annotations") {
      let time = record.time("annotation", date("entry", of: note), in: .utc)
      record.addComment(note.string ?? note.text("description"), by: nil, at: time)
    }
    record.keep("dependencies", task.words("depends"))
    // The working number and the urgency are worked out anew by each report.
    record.keepRest(
      of: task,
      except: [
        "id", "urgency", "uuid", "description", "entry", "modified", "end", "due", "status", "project", "tags",
        "annotations", "depends",
      ])
    return record
  }
}
