import Platform
import TransitKit
import TransitOperations
import TransitStore
import UnicodeText

/// Writes a backup. Each entry has its values, for other programs, and its file, which has everything else.
enum BackupWriter {
  static let version = 1
  /// The keys of a task's JSON that its file does not hold.
  private static let workedOutKeys: Set = ["path", "problems", "notices", "blocked", "children", "approved"]
  /// How many entries are held at once.
  private static let entriesInPiece = 2000

  /// - Parameters:
  ///   - query: Nil makes a whole backup. With a query it is marked partial.
  ///   - output: Is given the text piece by piece.
  static func write(_ query: TaskQuery?, of tracker: Tracker, to output: (String) throws -> Void) throws {
    let files = try tracker.backupFiles.read(matching: query)
    for path in files.unreadablePaths {
      tracker.context.warn("\(path) could not be read, so the backup lacks it and is marked partial.")
    }
    let head: JSON = [
      "version": .number(version),
      "exportedAt": JSON(tracker.context.now),
      "partial": .bool(query != nil || !files.unreadablePaths.isEmpty),
    ]
    // The head is left open, so that the lists can follow with one entry a line. Two backups can then be compared.
    try output(String(head.text.dropLast()))
    try write(files.projects, as: "projects", to: output) { JSON($0.value) }
    try write(files.milestones, as: "milestones", to: output) { JSON($0.value) }
    try write(files.tasks, as: "tasks", to: output) { values(of: $0.value) }
    try write(files.comments, as: "comments", to: output) { file in
      let task: JSON = ["taskId": JSON(Layout.task(ofCommentAt: file.path)?.description)]
      return task.adding(JSON(file.value))
    }
    try output("}\n")
  }

  private static func write<Value>(
    _ files: BackupFiles.Files<Value>, as key: String, to output: (String) throws -> Void,
    values: @Sendable (BackupFiles.File<Value>) -> JSON
  ) throws {
    try output(",\n\"\(key)\": [")
    for start in stride(from: 0, to: files.indices.count, by: entriesInPiece) {
      let lines = try Array(files.indices[start...].prefix(entriesInPiece)).parallelMap { index in
        let file = try files.file(index)
        let entry = values(file).adding(["path": .string(file.path), "file": contents(file.bytes)])
        return (index == 0 ? "\n" : ",\n") + entry.text
      }
      try output(lines.joined())
    }
    try output("\n]")
  }

  private static func values(of task: TransitTask) -> JSON {
    let pairs = JSON(described: task).pairs ?? []
    let stored = pairs.filter { !workedOutKeys.contains($0.key) }
    return JSON.object(stored).adding([
      "approvalDate": JSON(task.approvalDate?.description),
      "modificationDate": JSON(task.modificationDate?.description),
    ])
  }

  /// A file as a string, or as an array of bytes if it is not UTF-8.
  private static func contents(_ bytes: [UInt8]) -> JSON {
    if let text = String(validating: bytes, as: UTF8.self) { return .string(text) }
    return .array(bytes.map { .number(Int($0)) })
  }
}
