import JSONText
import TransitKit
import TransitOperations
import TransitPresentation

/// What `transit status` says, for the page.
struct InboxView {
  let report: StatusReport
  let context: Context

  var json: JSON {
    let listed = Set((report.waiting + report.active).map(\.id))
    let sections: [(title: String, tasks: [TransitTask])] = [
      ("Waiting for you", report.waiting), ("Under way", report.active),
      ("Yours", report.mine.filter { !listed.contains($0.id) }), ("Overdue", report.overdue),
      ("Next", report.next.tasks),
    ]
    return [
      "sections": .array(sections.map { ["title": .string($0.title), "cards": .array($0.tasks.map(card))] }),
      "overwritten": .number(report.overwrittenCount), "pushFailure": JSON(report.pushFailure),
    ]
  }

  private func card(of task: TransitTask) -> JSON {
    var card = CardView(task, context: context)
    card.lastSign = report.lastSigns[task.id] ?? card.lastSign
    return card.json
  }
}
