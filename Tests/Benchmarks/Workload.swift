import Foundation
import Git
import Platform
import TestSupport

/// The same tasks in a committed tracker and in Taskwarrior: 30% open, each with a description of 300 bytes.
struct Workload {
  let size: Int
  let repo: Folder
  /// Nil above 10,000 tasks.
  let taskwarrior: Folder?
  let importTime: Duration

  /// One task in a hundred has it in its description.
  static let rareWord = "zeppelin"

  var rounds: Int { size > 10_000 ? 7 : 21 }

  /// The number of the nth open task.
  static func openTask(_ index: Int) -> String { "T-\(index / 3 * 10 + index % 3 + 1)" }

  init(size: Int) throws {
    let words =
      "fix add login cache search export theme queue retry index parser upload render session token report the for with when"
      .split(separator: " ")
    var random = SeededRandom(seed: size)
    var (rows, pending, completed) = (
      "taskId,name,description,status,type,project,tags,creationDate,completionDate\n", "", ""
    )
    for index in 0..<size {
      let name = (0..<5).map { _ in random.pick(words) }.joined(separator: " ")
      let text =
        ((index % 100 == 7 ? Self.rareWord + " " : "") + (0..<80).map { _ in random.pick(words) }.joined(separator: " "))
        .prefix(299) + "."
      let (id, project, tag) = (
        UUID().uuidString.lowercased(), random.pick(["Web", "API", "Mobile", "Docs"]), random.pick(words)
      )
      let (isOpen, created) = (index % 10 < 3, 1_700_000_000 + index * 60)
      let date = { (seconds: Int) in Date(timeIntervalSince1970: Double(seconds)).formatted(.iso8601) }
      let status = isOpen ? random.pick(["idea", "planning", "spec", "ready-for-review"]) : "done"
      rows +=
        "\(id),\(name),\(text),\(status),\(random.pick(["bug", "feature", "chore"])),\(project),\(tag),\(date(created)),\(isOpen ? "" : date(created + 86_400))\n"
      // Taskwarrior 2's own storage, since its import takes minutes at this size.
      let line =
        "[annotation_\(created):\"\(text)\" description:\"\(name)\" entry:\"\(created)\" modified:\"\(created)\" project:\"\(project)\" tags:\"\(tag)\" uuid:\"\(id)\" "
      if isOpen {
        pending += line + "status:\"pending\"]\n"
      } else {
        completed += line + "status:\"completed\" end:\"\(created + 86_400)\"]\n"
      }
    }

    let sandbox = try Sandbox()
    self.size = size
    repo = try sandbox.repository()
    try repo.transit("init")
    try sandbox.top.write("tasks.csv", rows)
    importTime = try Run(in: repo, "transit", "import", "../tasks.csv").time()
    try repo.commitAll("Import", hooks: false)
    try repo.shell("git gc --quiet && sleep 2 && git status && sync")

    taskwarrior = size > 10_000 ? nil : sandbox.top
    // Taskwarrior's remarks on a project's progress would make it read every task after each change.
    try sandbox.top.write("home/.taskrc", "data.location=~/.task\nconfirmation=off\nverbose=nothing\n")
    try sandbox.top.write("home/.task/pending.data", pending)
    try sandbox.top.write("home/.task/completed.data", completed)
    guard try taskwarrior?.run(["task", "count"]).line ?? "\(size)" == "\(size)" else {
      throw Folder.Failure(description: "This needs Taskwarrior 2.")
    }
  }
}
