import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

/// A write to a task whose card shows another branch's version waits for the user to say which version it is for.
extension BoardState {
  /// Asks for a write, or first whether to take the task's later version.
  mutating func request(_ write: BoardWrite, from form: Form? = nil) {
    guard !write.tasksToTake(lookingUp: catalog.task).isEmpty else { return start(write, from: form) }
    heldWrite = PendingWrite(write: write, form: form)
    dialogs.append(.sheet(Sheet(.offerToTake)))
  }

  mutating func answerOffer(taking: Bool) {
    guard let held = heldWrite.take() else { return }
    dialogs.removeLast()
    let ids = held.write.tasksToTake(lookingUp: catalog.task).map(\.id)
    start(taking ? .afterTaking(ids, held.write) : held.write, from: held.form)
  }

  /// What was typed into a form comes back.
  mutating func withdrawOffer() {
    if let form = heldWrite.take()?.form { dialogs.append(.form(form)) }
  }

  var offerPage: Page {
    let title = Line("Take it first?", .bold)
    guard let offer = TakingOffer(for: heldWrite?.write.tasksToTake(lookingUp: catalog.task) ?? []) else {
      let buttons = [Button("w", "Go on", .answerOffer(taking: false))]
      return Page(title: title, rows: paragraph("The latest version is here by now."), buttons: buttons)
    }
    var buttons = [Button("t", "Take and change", .answerOffer(taking: true))]
    if offer.allowsVersionHere { buttons.append(Button("w", "Change this one", .answerOffer(taking: false))) }
    return Page(title: title, rows: paragraph(offer.text), buttons: buttons)
  }

  func versionPage(of version: OtherVersion) -> Page {
    let rows = version.lines(dates, width: layout.dialogContentWidth).map { Row($0) }
    let take = Button("t", "Copy this version here", .take(from: version.place.name))
    return Page(title: Line("Another version", .bold), rows: rows, buttons: [take])
  }
}
