import JSONText
import TransitKit

/// beads' `issues.jsonl`.
enum Beads {
  private static let sections = [
    ("design", "Design"), ("acceptance_criteria", "Acceptance criteria"), ("notes", "Notes"),
  ]

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (issue, place) in try source.jsonItems() {
      if let kind = issue.text("_type"), kind != "issue" {
        translation.passedOver["\(kind.prefix(40)) record", default: 0] += 1
        continue
      }
      guard let id = issue.text("id"), issue["title"] != nil else {
        throw .refusal(at: place, "This is not a beads issue, which has an \"id\" and a \"title\".")
      }
      try translation.add(record(of: issue, id: id, at: place, zone: zone))
    }
    return translation
  }

  private static func record(of issue: JSON, id: String, at place: String, zone: Zone) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = issue.text("title") ?? ""
    record.description = issue.text("description") ?? ""
    for (key, title) in sections { record.addSection(title, issue.text(key)) }
    record.created = record.time("created_at", issue.text("created_at"), in: .utc)
    record.updated = record.time("updated_at", issue.text("updated_at"), in: .utc)
    record.closed = record.time("closed_at", issue.text("closed_at", "deleted_at"), in: .utc)
    record.readDue(issue.text("due_at"), in: zone)
    record.identify(byLocalID: id, and: record.created?.wholeSeconds)
    record.status = issue.text("status") ?? "open"
    record.statusMeaning = ["hooked": .inProgress, "pinned": .idea, "tombstone": .abandoned][record.status]
    record.type = issue.text("issue_type")
    record.tags = issue.words("labels")
    for comment in issue.list("comments") {
      let date = record.time("comment", comment.text("created_at"), in: .utc)
      record.addComment(comment.string ?? comment.text("text"), by: comment.text("author"), at: date)
    }
    record.keep("assignees", issue.text("assignee"))
    record.keep(
      "dependencies",
      issue.list("dependencies").compactMap { link in
        link.string
          ?? link.text("depends_on_id", "id").map {
            $0 + (link.text("type", "dependency_type").map { " (\($0))" } ?? "")
          }
      })
    let mapped = [
      "id", "title", "description", "created_at", "updated_at", "closed_at", "due_at", "status", "issue_type", "labels",
      "comments", "assignee", "dependencies",
    ]
    let derived = ["_type", "content_hash", "dependency_count", "dependent_count", "comment_count"]
    record.keepRest(of: issue, except: Set(mapped + derived + sections.map(\.0)))
    return record
  }
}
