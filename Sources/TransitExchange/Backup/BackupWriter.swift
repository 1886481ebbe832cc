import TransitKit
import TransitOperations
import TransitStore
import UnicodeText

/// Writes a backup. Each entry has its values, for other programs, and its file, which has everything else.
enum BackupWriter {
  static let version = 1

  static func text(of query: TaskQuery?, in tracker: Tracker) throws -> String {
    let files = try tracker.files(matching: query)
    let unread = files.projects.unread() + files.tasks.unread() + files.comments.unread()
    for path in unread {
      tracker.context.warn("\(path) could not be read, so the backup lacks it and is marked partial.")
    }

    let projects = files.projects.entries { project in
      [
        "projectId": .string(project.value.id.description), "name": .string(project.value.name),
        "description": .string(project.value.description),
        "color": .string(project.value.color.description), "gitRepo": JSON(project.value.gitRepo),
      ]
    }
    let tasks = files.tasks.entries { stored in
      let pairs = JSON(described: stored.value).pairs?.filter { $0.key != "path" && $0.key != "problems" } ?? []
      return JSON.object(pairs).adding(["modificationDate": JSON(stored.value.modificationDate?.description)])
    }
    let comments = files.comments.entries {
      JSON.object([("taskId", JSON(Layout.task(ofCommentAt: $0.path)?.description))]).adding(JSON($0.value))
    }
    let head: JSON = [
      "version": .number(version), "exportedAt": JSON(tracker.context.now),
      "partial": .bool(query != nil || !unread.isEmpty),
    ]
    // One entry a line, so that two backups can be compared.
    let lists = [("projects", projects), ("tasks", tasks), ("comments", comments)].map { key, entries in
      ",\n\"\(key)\": [" + entries.map { "\n" + $0.text }.joined(separator: ",") + "\n]"
    }
    return head.text.dropLast() + lists.joined() + "}\n"
  }
}

extension Array {
  fileprivate func unread<Value>() -> [String] where Element == Tracker.Stored<Value> {
    filter { $0.bytes == nil }.map(\.path)
  }

  fileprivate func entries<Value>(_ values: (Element) -> JSON) -> [JSON] where Element == Tracker.Stored<Value> {
    compactMap { stored in
      stored.bytes.map { bytes in
        let file = String(validating: bytes, as: UTF8.self).map(JSON.string) ?? .array(bytes.map { .number(Int($0)) })
        return values(stored).adding(["path": .string(stored.path), "file": file])
      }
    }
  }
}
