import JSONText
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// A task as the page draws it on a card or in a row. `types.js` describes the same shapes.
struct CardView {
  let task: TransitTask
  let progress: ChecklistProgress
  var lastSign: Timestamp?
  let dates: RelativeDates
  let now: Timestamp

  /// How a badge is coloured. Each is a class of the style sheet.
  private enum Tone: String {
    case plain, alarm, warning, good, handoff, branch, tag
  }

  var json: JSON {
    [
      "id": .string(task.id.description), "label": .string(task.label), "number": JSON(task.number),
      "name": .string(task.name), "status": JSON(task.status?.rawValue),
      "column": .number(Board.Stage(of: task).index), "color": JSON(task.project?.color.hex),
      "changed": JSON(task.lastStatusChangeDate), "values": values,
      "badges": .array(badges.map { ["tone": .string($0.tone.rawValue), "text": .string($0.text)] }),
      "actions": JSON(actions),
    ]
  }

  /// Each field that has a value, but for maps. Other tasks go by their labels, as a person would type them.
  private var values: JSON {
    .object(
      Field.all.compactMap { field in
        guard field.kind != .map, let value = task.typedValue(of: field) else { return nil }
        return (field.key.rawValue, JSON(value.texts))
      })
  }

  private var badges: [(tone: Tone, text: String)] {
    let handoff = task.awaitsMerge ? "waits for merge" : task.waitsForPerson ? task.status?.handoffLabel : nil
    let priority = task.unusualPriority
    let priorityTone: Tone = priority == .urgent ? .alarm : priority == .high ? .warning : .plain
    let isOverdue = task.isOverdue(on: dates.today)
    var all: [(tone: Tone, text: String?)] = [
      (.handoff, handoff), (priorityTone, priority?.line.plainText), (.alarm, task.blockedText),
      (.good, task.isApproved ? "approved" : nil), (.plain, progress.line.plainText),
      (.plain, task.childrenLine.plainText), (.plain, task.parentLine.plainText),
      (isOverdue ? .alarm : .plain, task.dueLine(dates).plainText), (.plain, task.assigneeLine.plainText),
      (.plain, task.milestoneLine.plainText),
      (task.claim?.stands == false ? .alarm : .warning, holder), (.branch, task.branchLine.plainText),
    ]
    all += task.tags.map { (.tag, "#" + $0.trimmingPrefix("#")) }
    all.append((.alarm, task.problems.isEmpty ? nil : "⚠ problem"))
    return all.compactMap { tone, text in text.flatMap { $0.isEmpty ? nil : (tone, $0) } }
  }

  private var holder: String {
    [task.holderLine.plainText, task.silence(since: lastSign, at: now)].compactMap(\.self).joined(separator: " · ")
  }

  /// The writes that are worth a button for this task. The tracker still has the last word.
  private var actions: [String] {
    var actions: [String] = []
    if task.waitsForPerson { actions = task.status == .readyForReview ? ["accept", "reject"] : ["approve", "reject"] }
    if task.isOpen, task.claim?.stands != true, !task.waitsForPerson { actions.append("claim") }
    if let claim = task.claim, claim.isMine || !claim.stands { actions.append("release") }
    if task.presence != .here { actions.append("take") }
    return actions
  }
}

extension CardView {
  init(_ task: TransitTask, context: Context) {
    self.init(
      task: task, progress: ChecklistProgress(of: task), lastSign: task.lastSign(with: []),
      dates: RelativeDates(now: context.now, zone: context.zone), now: context.now)
  }
}

extension ProjectColor {
  var hex: String { "#" + Int(rgb).padded(to: 6, radix: 16) }
}
