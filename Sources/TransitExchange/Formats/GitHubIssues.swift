import JSONText
import TransitKit
import UnicodeText

/// The JSON of `gh issue list`, `gh search issues` and the REST API.
enum GitHubIssues {
  private static let mostCommentsListed = 100
  private static let usualPageSize = 30

  static func translate(_ source: ImportSource) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    var absentComments = 0
    var issuesAtCommentLimit = 0
    for (page, place) in try source.jsonItems() {
      for issue in page["items"]?.items ?? [page] {
        guard let number = number(of: issue), issue.hasKey("title") else {
          throw .refusal(at: place, "This is not a GitHub issue, which has a \"number\" and a \"title\".")
        }
        if isPullRequest(issue, number: number) {
          translation.passedOver["pull request", default: 0] += 1
          continue
        }
        try translation.add(record(of: issue, number: number, at: place))
        // Some exports have only the number of an issue's comments.
        absentComments += issue.value("comments", "commentsCount")?.commentCount ?? 0
        if issue.list("comments").count == mostCommentsListed { issuesAtCommentLimit += 1 }
      }
    }
    if absentComments > 0 {
      translation.warnings.append(
        "The export counts \(absentComments.counting("comment")) and does not hold them. "
          + "Importing `gh issue list --json number,title,url,comments` adds them.")
    }
    if issuesAtCommentLimit > 0 {
      translation.warnings.append(
        "`gh issue list` stops at \(mostCommentsListed) comments an issue, and the export has that many for "
          + "\(issuesAtCommentLimit.counting("issue")). Importing `gh issue view NUMBER --json number,title,url,comments` adds the rest."
      )
    }
    if translation.records.count + translation.passedOver.values.reduce(0, +) == usualPageSize {
      translation.warnings.append(
        "The export has exactly \(usualPageSize) entries, where GitHub stops unless it is told otherwise. `--limit 10000` or `--paginate` gets the rest."
      )
    }
    translation.linkScheme = LinkScheme(reach: .tracker, read: links)
    return translation
  }

  private static func number(of issue: JSON) -> Int? {
    if let number = issue["number"]?.integer { return number }
    return issue.text("number").flatMap { Int($0) }
  }

  private static func url(of issue: JSON) -> String? { issue.text("html_url", "url") }

  private static func isPullRequest(_ issue: JSON, number: Int) -> Bool {
    if issue.value("pull_request") != nil || issue["isPullRequest"]?.bool == true { return true }
    return url(of: issue)?.hasSuffix("/pull/\(number)") == true
  }

  private static func record(of issue: JSON, number: Int, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = issue.text("title") ?? ""
    record.description = issue.text("body") ?? ""
    record.created = record.readTime("created", issue.text("createdAt", "created_at"), in: .utc)
    record.updated = record.readTime("updated", issue.text("updatedAt", "updated_at"), in: .utc)
    record.closed = record.readTime("closed", issue.text("closedAt", "closed_at"), in: .utc)

    let repository = repository(of: issue, number: number)
    let repositoryName = repository?.split(separator: "/").last.map(String.init)
    record.project = repositoryName ?? issue["repository"]?.text("name")
    if let repository {
      record.identity = "\(repository.lowercased())#\(number)"
    } else {
      record.identify(byLocalID: String(number), and: record.created?.wholeSeconds ?? record.name)
    }

    record.status = status(of: issue, hasClosingDate: record.closed != nil)
    record.type = issue.value("type", "issueType")?.label
    record.tags = issue.words("labels")
    for comment in issue["comments"]?["nodes"]?.items ?? issue.list("comments") {
      let date = record.readTime("comment", comment.text("createdAt", "created_at"), in: .utc)
      record.addComment(comment.text("body"), by: comment.value("author", "user")?.label, at: date)
    }
    record.keep("assignees", assignees(of: issue))
    record.readAssignees(assignees(of: issue))
    record.readMilestone(issue.value("milestone")?.label)
    let parent = issue.value("parent") ?? issue.text("parent_issue_url").map { ["url": .string($0)] }
    record.keep("parent", parent.flatMap { reference(to: $0, from: repository) })
    for (key, name) in [("blockedBy", "dependencies"), ("blocking", "blocking")] {
      let others = issue[key]?["nodes"]?.items ?? issue.list(key)
      record.keep(name, others.compactMap { reference(to: $0, from: repository) })
    }
    record.keep("author", issue.value("author", "user")?.label)
    record.keep("milestone", issue.value("milestone")?.label)
    record.keep("milestoneDue", issue["milestone"]?.text("dueOn", "due_on"))
    record.keep("projects", issue.list("projectItems").map(text(ofProjectItem:)))
    record.keep("url", url(of: issue))
    return record
  }

  /// Spells another issue as `owner/name#7`, or as its number if no repository is known.
  private static func reference(to other: JSON, from ownRepository: String?) -> String? {
    let numberInAddress = url(of: other)?.split(separator: "/").last.flatMap { Int($0) }
    guard let number = number(of: other) ?? numberInAddress else { return nil }
    guard let ownRepository else { return String(number) }
    return "\(repository(of: other, number: number) ?? ownRepository)#\(number)"
  }

  private static func links(in metadata: [String: String]) -> ForeignLinks {
    ForeignLinks(
      ids: metadata.kept("sourceId") + metadata.keptIdentity, parents: metadata.kept("parent"),
      blockers: metadata.kept("dependencies"), blocked: metadata.kept("blocking"))
  }

  /// Finds the issue's repository, as `owner/name`.
  private static func repository(of issue: JSON, number: Int) -> String? {
    if let name = issue["repository"]?.text("nameWithOwner", "full_name") { return name }
    let addressInAPI = issue.text("repository_url").map { "\($0)/issues/\(number)" }
    guard let address = url(of: issue) ?? addressInAPI else { return nil }
    // An address ends in "owner/name/issues/7", on the web and in the API alike.
    let parts = Array(address.split(separator: "/").suffix(4))
    guard parts.count == 4, parts[2] == "issues" else { return nil }
    return "\(parts[0])/\(parts[1])"
  }

  /// The issue's state, or the reason for closing it if that says that it was given up.
  private static func status(of issue: JSON, hasClosingDate: Bool) -> String {
    let isClosed = issue["closed"]?.bool ?? hasClosingDate
    let impliedState = isClosed ? "closed" : "open"
    let state = issue.text("state")?.bareWord ?? impliedState
    guard state == "closed", let reason = issue.text("stateReason", "state_reason") else { return state }
    guard Vocabulary.status(for: reason) == .abandoned else { return state }
    return reason.lowercased().replacing("_", with: " ")
  }

  private static func assignees(of issue: JSON) -> [String] {
    let assignees = issue.words("assignees")
    if assignees.isEmpty, let single = issue.value("assignee")?.label { return [single] }
    return assignees
  }

  /// Names a GitHub project that the issue is in, with its status there: `Roadmap: In progress`.
  private static func text(ofProjectItem item: JSON) -> String {
    var parts: [String] = []
    if let title = item.text("title") { parts.append(title) }
    if let status = item["status"]?.label { parts.append(status) }
    return parts.joined(separator: ": ")
  }
}
