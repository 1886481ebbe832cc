import Foundation
import TestSupport

/// A made-up task, in the forms that Transit and Taskwarrior read.
struct SampleTask {
  static let csvHeader =
    "taskId,name,description,status,type,project,tags,creationDate,completionDate,comment,comment,comment\n"

  private static let words = [
    "fix", "add", "login", "cache", "search", "export", "theme", "queue", "retry", "index", "parser", "upload",
    "render", "session", "token", "report", "the", "for", "with", "when",
  ]
  private static let secondsToComplete = 86_400

  let isOpen: Bool
  private let id = UUID().uuidString.lowercased()
  private let name: String
  private let description: String
  private let project: String
  private let tag: String
  private let kind: Workload.Kind
  private let comments: [String]
  private let status: String
  private let type: String
  /// In seconds since 1970.
  private let created: Int

  /// The first three of every ten tasks are open.
  init(index: Int, kind: Workload.Kind = .usual, using random: inout SeededRandom) {
    isOpen = index % 10 < 3
    created = 1_700_000_000 + index * 60
    name = Self.phrase(wordCount: 5, using: &random)
    var text = Self.phrase(wordCount: 80, using: &random)
    if index % 100 == 7 { text = Workload.rareWord + " " + text }
    description = String(text.prefix(299)) + "."
    self.kind = kind
    project = kind == .plain ? "Web" : random.pick(["Web", "API", "Mobile", "Docs"])
    tag = kind == .plain ? "" : random.pick(Self.words)
    comments = (1...3).map { _ in kind == .commented ? Self.phrase(wordCount: 20, using: &random) : "" }
    status = isOpen ? random.pick(["idea", "planning", "spec", "ready-for-review"]) : "done"
    type = random.pick(["bug", "feature", "chore"])
  }

  var csvRow: String {
    let completion = isOpen ? "" : Self.date(created + Self.secondsToComplete)
    let cells = [id, name, description, status, type, project, tag, Self.date(created), completion]
    return (cells + comments).joined(separator: ",") + "\n"
  }

  /// A line of Taskwarrior 2's own storage, since its import takes minutes at these sizes.
  var taskwarriorLine: String {
    var attributes: [(name: String, value: String)] = [
      ("annotation_\(created)", description),
      ("description", name),
      ("entry", String(created)),
      ("modified", String(created)),
      ("uuid", id),
      ("status", isOpen ? "pending" : "completed"),
    ]
    if kind != .plain { attributes += [("project", project), ("tags", tag)] }
    if !isOpen { attributes.append(("end", String(created + Self.secondsToComplete))) }
    let text = attributes.map { "\($0.name):\"\($0.value)\"" }.joined(separator: " ")
    return "[\(text)]\n"
  }

  private static func phrase(wordCount: Int, using random: inout SeededRandom) -> String {
    (0..<wordCount).map { _ in random.pick(words) }.joined(separator: " ")
  }

  private static func date(_ seconds: Int) -> String {
    Date(timeIntervalSince1970: Double(seconds)).formatted(.iso8601)
  }
}
