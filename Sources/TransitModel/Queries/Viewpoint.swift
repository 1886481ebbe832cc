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

  /// What a text that someone typed for a field stands for: `me` is the actor, and a milestone goes by its own name.
  package func meaning(of text: String, in field: Field) throws(TransitError) -> String {
    if field.key == TaskField.milestone.key { return milestones.milestone(named: text)?.name ?? text }
    guard field.namesPerson else { return text }
    let name = try Field.person(named: text)
    guard name.lowercased() == "me" else { return name }
    if let actor = readiness.actor { return actor }
    throw TransitError(
      .invalidInput, "Transit does not know who \"me\" is.", fix: "Set git's user.name, or add `--as NAME`.")
  }

  /// Every text by which a task's file may state what someone typed.
  func spellings(of text: String, in field: Field) throws(TransitError) -> [String] {
    let meant = try meaning(of: text, in: field)
    guard field.key == TaskField.milestone.key, let stem = milestones.milestone(named: meant)?.stem else {
      return [meant]
    }
    let isOthersName = milestones.milestone(named: stem)?.name != meant
    return isOthersName ? [meant] : [meant, stem]
  }
}
