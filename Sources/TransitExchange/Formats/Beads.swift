import JSONText
import TransitKit
import UnicodeText

/// The output of `bd export`, which older versions keep in `issues.jsonl`.
enum Beads {
  /// The keys whose text becomes a section of the description.
  private static let sections = [
    (key: "design", title: "Design"), (key: "acceptance_criteria", title: "Acceptance criteria"),
    (key: "notes", title: "Notes"),
  ]
  /// The other keys that a record is made from.
  private static let readKeys = [
    "id", "title", "description", "created_at", "updated_at", "closed_at", "due_at", "status", "issue_type", "labels",
    "comments", "assignee", "dependencies",
  ]
  /// The keys that beads works out from the others.
  private static let derivedKeys = ["_type", "content_hash", "dependency_count", "dependent_count", "comment_count"]
  private static let keysNotKept = Set(readKeys + derivedKeys + sections.map(\.key))
  /// The statuses that only beads has.
  private static let ownStatuses: [String: Status] = ["hooked": .inProgress, "pinned": .idea, "tombstone": .abandoned]

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (issue, place) in try source.jsonItems() {
      if let kind = issue.text("_type"), kind != "issue" {
        translation.passedOver["\(kind.prefix(40)) record", default: 0] += 1
        continue
      }
      guard let id = issue.text("id"), issue.hasKey("title") else {
        throw .refusal(at: place, "This is not a beads issue, which has an \"id\" and a \"title\".")
      }
      try translation.add(record(of: issue, id: id, at: place, zone: zone))
    }
    translation.linkScheme = LinkScheme(reach: .tracker, read: links)
    return translation
  }

  private static func record(of issue: JSON, id: String, at place: String, zone: Zone) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = issue.text("title") ?? ""
    record.description = issue.text("description") ?? ""
    for (key, title) in sections { record.addSection(title, issue.text(key)) }
    record.created = record.readTime("created_at", issue.text("created_at"), in: .utc)
    record.updated = record.readTime("updated_at", issue.text("updated_at"), in: .utc)
    record.closed = record.readTime("closed_at", issue.text("closed_at", "deleted_at"), in: .utc)
    record.readDue(issue.text("due_at"), in: zone)
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.status = issue.text("status") ?? "open"
    record.statusMeaning = ownStatuses[record.status]
    record.type = issue.text("issue_type")
    record.tags = issue.words("labels")
    for comment in issue.list("comments") {
      let date = record.readTime("comment", comment.text("created_at"), in: .utc)
      record.addComment(comment.string ?? comment.text("text"), by: comment.text("author"), at: date)
    }
    record.keep("assignees", issue.text("assignee"))
    record.readAssignees(issue.words("assignee"))
    record.readPriority(issue.text("priority"))
    record.keep("dependencies", issue.list("dependencies").compactMap(text(ofDependency:)))
    record.keepRest(of: issue, except: keysNotKept)
    return record
  }

  /// Names the issue that a dependency points to, with its kind: `x-2 (blocks)`.
  private static func text(ofDependency dependency: JSON) -> String? {
    if let id = dependency.string { return id }
    guard let id = dependency.text("depends_on_id", "id") else { return nil }
    guard let kind = dependency.text("type", "dependency_type") else { return id }
    return "\(id) (\(kind))"
  }

  /// A dependency of any other kind, such as `related`, holds nothing up.
  private static func links(in metadata: [String: String]) -> ForeignLinks {
    var links = ForeignLinks(ids: metadata.kept("sourceId"), parents: metadata.kept("parent"))
    for dependency in metadata.kept("dependencies").flatMap({ $0.split(separator: ",") }) {
      let id = dependency.prefix { $0 != "(" }.trimmed
      if dependency.hasSuffix("(parent-child)") { links.parents.append(id) }
      if dependency.hasSuffix("(blocks)") || !dependency.hasSuffix(")") { links.blockers.append(id) }
    }
    return links
  }
}
