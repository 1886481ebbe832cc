import JSONText
import TransitKit
import UnicodeText

/// The JSON of `gh issue list`, `gh search issues` and the REST API.
enum GitHubIssues {
  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    var absentComments = 0
    for (page, place) in try source.jsonItems() {
      for issue in page["items"]?.items ?? [page] {
        guard let number = (issue["number"]?.integer ?? issue.text("number").flatMap { Int($0) }).map(String.init),
          issue["title"] != nil
        else {
          throw .refusal(at: place, "This is not a GitHub issue, which has a \"number\" and a \"title\".")
        }
        let url = issue.text("html_url", "url")
        guard issue.value("pull_request") == nil, issue["isPullRequest"]?.bool != true,
          url?.hasSuffix("/pull/\(number)") != true
        else {
          translation.passedOver["pull request", default: 0] += 1
          continue
        }
        try translation.add(record(of: issue, number: number, url: url, at: place))
        absentComments += min(1 << 20, max(0, issue.value("comments", "commentsCount")?.integer ?? 0))
      }
    }
    if absentComments > 0 {
      translation.warnings.append(
        "The export counts \(absentComments.counting("comment")) and does not hold them. Importing `gh issue list --json number,title,url,comments` adds them."
      )
    }
    return translation
  }

  private static func record(of issue: JSON, number: String, url: String?, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = issue.text("title") ?? ""
    record.description = issue.text("body") ?? ""
    record.created = record.time("created", issue.text("createdAt", "created_at"), in: .utc)
    record.updated = record.time("updated", issue.text("updatedAt", "updated_at"), in: .utc)
    record.closed = record.time("closed", issue.text("closedAt", "closed_at"), in: .utc)

    // ".../owner/name/issues/7", on the web and in the API alike.
    let parts = (url ?? issue.text("repository_url").map { "\($0)/issues/\(number)" } ?? "").split(separator: "/")
      .suffix(4)
    let linked = parts.count == 4 && parts.dropFirst(2).first == "issues" ? parts.prefix(2).joined(separator: "/") : nil
    let repository = issue["repository"]?.text("nameWithOwner", "full_name") ?? linked
    record.project = repository?.split(separator: "/").last.map(String.init) ?? issue["repository"]?.text("name")
    if let repository {
      record.identity = "\(repository.lowercased())#\(number)"
    } else {
      record.identify(byLocalID: number, and: record.created?.wholeSeconds ?? record.name)
    }

    let isClosed = issue["closed"]?.bool ?? (record.closed != nil)
    record.status = issue.text("state")?.bareWord ?? (isClosed ? "closed" : "open")
    if record.status == "closed", let reason = issue.text("stateReason", "state_reason"),
      Vocabulary.status(for: reason) == .abandoned
    {
      record.status = reason.lowercased().replacing("_", with: " ")
    }
    record.type = issue.value("type", "issueType")?.label
    record.tags = issue.words("labels")
    for comment in issue["comments"]?["nodes"]?.items ?? issue.list("comments") {
      let date = record.time("comment", comment.text("createdAt", "created_at"), in: .utc)
      record.addComment(comment.text("body"), by: comment.value("author", "user")?.label, at: date)
    }
    let assignees = issue.words("assignees")
    record.keep("assignees", assignees.isEmpty ? [issue.value("assignee")?.label].compactMap(\.self) : assignees)
    record.keep("author", issue.value("author", "user")?.label)
    record.keep("milestone", issue.value("milestone")?.label)
    record.keep("milestoneDue", issue["milestone"]?.text("dueOn", "due_on"))
    record.keep(
      "projects",
      issue.list("projectItems").map {
        [$0.text("title"), $0["status"]?.label].compactMap(\.self).joined(separator: ": ")
      })
    record.keep("url", url)
    return record
  }
}
