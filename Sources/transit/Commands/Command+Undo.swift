import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let undo = Command(
    name: "undo", group: .tasks, summary: "Take back your last change", examples: ["undo"],
    details:
      "Repeat it to go further back. It takes back what commands did in this work tree, not what hooks or sync did, "
      + "and refuses if the file has been edited since. A task that you added is deleted, or abandoned if git tracks it."
  ) { _, session in
    let undone = try session.tracker().undoer.undo()
    try session.result(JSON(undone)) { undone.lines }
  }
}
