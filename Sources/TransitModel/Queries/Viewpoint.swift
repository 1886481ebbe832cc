import UnicodeText

/// What the words of a request mean in one tracker, to one person, on one day.
package struct Viewpoint: Sendable {
  package var projects: [Project]
  package var milestones: [Milestone] = []
  package var today: Day
  package var readiness = Readiness(actor: nil, requiresApproval: false)

  package init(projects: [Project], today: Day) {
    self.projects = projects
    self.today = today
  }

  /// What a text that someone typed for a field stands for: `me` is the actor, and a milestone is spelled as its file has it.
  package func meaning(of text: String, in field: Field) throws(TransitError) -> String {
    if field.key == TaskField.milestone.key { return milestones.milestone(named: text)?.name ?? text }
    guard field.namesPerson else { return text }
    let name = try Field.person(named: text)
    guard name.lowercased() == "me" else { return name }
    if let actor = readiness.actor { return actor }
    throw TransitError(
      .invalidInput, "Transit does not know who \"me\" is.", fix: "Set git's user.name, or add `--as NAME`.")
  }
}
