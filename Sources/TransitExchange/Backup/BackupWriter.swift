import TransitKit
import TransitOperations
import TransitStore
import UnicodeText

/// Writes a backup. Each entry has its values, for other programs, and its file, which has everything else.
enum BackupWriter {
  static let version = 1
  /// The keys of a task's JSON that its file does not hold.
  private static let workedOutKeys: Set = ["path", "problems", "notices", "blocked", "children", "approved"]

  /// - Parameter query: Nil makes a whole backup. With a query it is marked partial.
  static func text(of query: TaskQuery?, in tracker: Tracker) throws -> String {
    let files = try tracker.backupFiles.read(matching: query)
    let unread =
      unreadPaths(files.projects) + unreadPaths(files.milestones) + unreadPaths(files.tasks)
      + unreadPaths(files.comments)
    for path in unread {
      tracker.context.warn("\(path) could not be read, so the backup lacks it and is marked partial.")
    }
    let head: JSON = [
      "version": .number(version),
      "exportedAt": JSON(tracker.context.now),
      "partial": .bool(query != nil || !unread.isEmpty),
    ]
    // The head is left open, so that the lists can follow with one entry a line. Two backups can then be compared.
    var text = String(head.text.dropLast())
    text += list("projects", of: files.projects) { JSON($0.value) }
    text += list("milestones", of: files.milestones) { JSON($0.value) }
    text += list("tasks", of: files.tasks) { values(of: $0.value) }
    text += list("comments", of: files.comments) { file in
      let task: JSON = ["taskId": JSON(Layout.task(ofCommentAt: file.path)?.description)]
      return task.adding(JSON(file.value))
    }
    return text + "}\n"
  }

  private static func unreadPaths<Value>(_ files: [BackupFiles.File<Value>]) -> [String] {
    files.filter { $0.bytes == nil }.map(\.path)
  }

  private static func list<Value>(
    _ key: String, of files: [BackupFiles.File<Value>], values: (BackupFiles.File<Value>) -> JSON
  ) -> String {
    let lines = files.compactMap { file -> String? in
      guard let bytes = file.bytes else { return nil }
      return "\n" + values(file).adding(["path": .string(file.path), "file": contents(bytes)]).text
    }
    return ",\n\"\(key)\": [" + lines.joined(separator: ",") + "\n]"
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
