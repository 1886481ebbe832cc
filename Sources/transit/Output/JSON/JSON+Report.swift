import TransitKit
import TransitOperations

/// What `report` prints under `--json`.
extension JSON {
  init(_ report: Report) {
    var leadTime = JSON.null
    if let time = Report.LeadTime(of: report.done) {
      leadTime = ["median": .number(time.median), "mean": .number(time.mean), "longest": .number(time.longest)]
    }
    let weeks = report.weeks.map { week -> JSON in
      [
        "start": .string(week.monday.description), "completed": .number(week.done),
        "abandoned": .number(week.abandoned),
      ]
    }
    let projects = report.sections.map { section -> JSON in
      [
        "projectId": JSON(section.project?.id.description),
        "name": JSON(section.project?.name),
        "completed": JSON(section.done),
        "abandoned": JSON(section.abandoned),
      ]
    }
    self = [
      "since": JSON(report.since?.description),
      "until": JSON(report.until?.description),
      "completed": .number(report.done.count),
      "abandoned": .number(report.abandoned.count),
      "secondsToDone": leadTime,
      "weeks": .array(weeks),
      "projects": .array(projects),
    ]
  }
}
