import JSONText
import Platform
import TransitKit

/// Task Master's `tasks.json`. It has a list of tasks under each tag, or in older versions one list at the top.
enum TaskMaster {
  private static let usualTag = "master"
  private static let sections = [(key: "details", title: "Details"), (key: "testStrategy", title: "Test strategy")]
  private static let keysNotKept: Set = [
    "id", "title", "description", "details", "testStrategy", "status", "dependencies", "subtasks", "parentId",
    "parentTaskId", "createdAt", "updatedAt", "tags", "labels",
  ]

  static func isLikely(_ root: JSON) -> Bool {
    lists(in: root).contains { $0.list.list("tasks").first?.hasKey("title") == true }
  }

  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (root, place) in try source.jsonItems() {
      let lists = lists(in: root)
      guard !lists.isEmpty else {
        throw .refusal(at: place, "This is not Task Master's tasks.json, which has lists called \"tasks\".")
      }
      for (tag, list) in lists {
        translation.project = translation.project ?? list.value("metadata", "meta")?.text("projectName")
        try add(list.list("tasks"), below: nil, tagged: tag, from: source, to: &translation)
      }
    }
    // The file is .taskmaster/tasks/tasks.json in its project's folder.
    if let folder = source.path?.resolved.parent.parent, folder.name == ".taskmaster" {
      translation.project = translation.project ?? folder.parent.name
    }
    translation.linkScheme = LinkScheme(reach: .project, read: links)
    return translation
  }

  private static func lists(in root: JSON) -> [(tag: String, list: JSON)] {
    if root["tasks"]?.items != nil { return [(usualTag, root)] }
    return (root.pairs ?? []).filter { $0.value["tasks"]?.items != nil }.map { ($0.key, $0.value) }
  }

  private static func add(
    _ tasks: [JSON], below parent: String?, tagged tag: String, from source: ImportSource,
    to translation: inout Translation
  ) throws(TransitError) {
    // A sub-task counts from 1 in its parent, and is known to others as 3.1.
    func fullID(_ id: String) -> String { id.contains(".") ? id : parent.map { "\($0).\(id)" } ?? id }
    let siblings = Set(tasks.compactMap { $0.text("id") }.map(fullID))
    for (position, task) in zip(1..., tasks) {
      let id = String(fullID(task.text("id") ?? String(position)).prefix(100))
      let place = "\(source.name), task \(id)" + (tag == usualTag ? "" : " of \(tag.prefix(100))")
      guard task.hasKey("title") else {
        throw .refusal(at: place, "This is not a Task Master task, which has a \"title\".")
      }
      var record = record(of: task, at: place)
      record.identify(byLocalID: id, and: "\(tag.prefix(100)) \(record.name)")
      record.keep("tag", tag)
      if tag != usualTag { record.tags.append(tag) }
      record.keep("parent", parent)
      record.keep("dependencies", task.words("dependencies").map { siblings.contains(fullID($0)) ? fullID($0) : $0 })
      try translation.add(record)
      try add(task.list("subtasks"), below: id, tagged: tag, from: source, to: &translation)
    }
  }

  private static func record(of task: JSON, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = task.text("title") ?? ""
    record.description = task.text("description") ?? ""
    for (key, title) in sections { record.addSection(title, task.text(key)) }
    record.status = task.text("status") ?? "pending"
    record.created = record.readTime("createdAt", task.text("createdAt"), in: .utc)
    record.updated = record.readTime("updatedAt", task.text("updatedAt"), in: .utc)
    record.tags = task.words("tags") + task.words("labels")
    record.readPriority(task.text("priority"))
    record.readAssignees(task.words("assignee"))
    record.keepRest(of: task, except: keysNotKept)
    return record
  }

  /// Each tag counts its tasks from 1.
  private static func links(in metadata: [String: String]) -> ForeignLinks {
    let tag = (metadata.kept("tag").first ?? usualTag).filter { !",;".contains($0) }
    func ids(_ key: String) -> [String] {
      metadata.kept(key).flatMap { $0.split(separator: ",") }.map { "\($0.trimmed) of \(tag)" }
    }
    return ForeignLinks(ids: ids("sourceId"), parents: ids("parent"), blockers: ids("dependencies"))
  }
}
