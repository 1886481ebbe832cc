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
    let undone = try session.tracker().undo()
    let files = undone.files.map { file -> JSON in
      [
        "path": .string(file.path), "effect": .string(file.effect.rawValue),
        "task": file.effect == .deleted ? .null : file.task.map { JSON($0.after) } ?? .null,
      ]
    }
    try session.result(["undone": .string(undone.summary), "files": .array(files)]) { undone.lines }
  }
}
