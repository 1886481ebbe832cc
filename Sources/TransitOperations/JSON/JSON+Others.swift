import JSONText
import TransitKit

/// The shapes of things other than tasks. A key may be added, but none may go or change its meaning.
extension JSON {
  package init(_ time: Timestamp?) { self.init(time?.wholeSeconds) }

  package init(_ project: Project) {
    self = [
      "projectId": .string(project.id.description),
      "name": .string(project.name),
      "description": .string(project.description),
      "color": .string(project.color.description),
      "gitRepo": JSON(project.gitRepo),
      "archived": .bool(project.isArchived),
    ]
  }

  package init(_ project: Project, activeTaskCount: Int) {
    self = JSON(project).adding(["activeTaskCount": .number(activeTaskCount)])
  }

  package init(_ finding: Finding) {
    self = [
      "path": JSON(finding.path),
      "line": JSON(finding.line),
      "cause": .string(finding.cause),
      "fix": .string(finding.fix),
    ]
  }

  package init(_ error: TransitError) {
    self = ["error": .string(error.codeInJSON), "hint": .string(error.description)]
  }
}
