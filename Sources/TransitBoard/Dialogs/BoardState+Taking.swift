import Terminal
import TransitKit
import TransitPresentation

/// A write to a task whose card shows another branch's version waits for the user to say which version it is for.
extension BoardState {
  /// Asks for a write, or first whether to take the task's later version.
  mutating func request(_ write: Write, from form: Form? = nil) {
    guard let task = write.task.flatMap(catalog.task), task.presence != .here else { return start(write, from: form) }
    // A comment is no write to the task's file, and only needs the task to be here.
    if case .comment = write, task.presence != .onlyElsewhere { return start(write, from: form) }
    heldWrite = PendingWrite(write: write, form: form)
    dialogs.append(.sheet(Sheet(.offerToTake(task.id))))
  }

  mutating func answerOffer(taking: Bool) {
    guard let held = heldWrite.take(), let id = held.write.task else { return }
    dialogs.removeLast()
    start(taking ? .afterTaking(id, held.write) : held.write, from: held.form)
  }

  /// What was typed into a form comes back.
  mutating func withdrawOffer() {
    if let form = heldWrite.take()?.form { dialogs.append(.form(form)) }
  }

  func offerPage(for id: UniqueID) -> Page {
    let title = Line("Take it first?", .bold)
    guard let task = catalog.task(id), let place = task.shownVersion?.place else {
      let buttons = [Button("w", "Go on", .answerOffer(taking: false))]
      return Page(title: title, rows: paragraph("The latest version is here by now."), buttons: buttons)
    }
    var text = "\(task.label) is only \(place.phrase). To change it, copy it here first."
    var buttons = [Button("t", "Take and change", .answerOffer(taking: true))]
    if task.presence != .onlyElsewhere {
      text =
        "\(task.label) has a later version \(place.phrase). A change to the version here would win over that one in a "
        + "merge, unless you copy it here first."
      buttons.append(Button("w", "Change this one", .answerOffer(taking: false)))
    }
    return Page(title: title, rows: paragraph(text), buttons: buttons)
  }
}
