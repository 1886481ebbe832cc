import Git
import Platform
import TestSupport

/// The same tasks in a committed tracker and in Taskwarrior: 30% open, each with a description of 300 bytes.
struct Workload {
  enum Kind {
    /// Four projects, and a tag on each task.
    case usual
    /// No projects or tags, with which Taskwarrior is quickest.
    case plain
    /// The usual tasks with three comments each.
    case commented
  }

  let size: Int
  let kind: Kind
  let repo: Folder
  /// Nil above 10,000 tasks.
  let taskwarrior: Folder?
  let importTime: Duration
  /// What the hooks add to the commit of that import.
  let importHookTime: Duration

  /// One task in a hundred has it in its description.
  static let rareWord = "zeppelin"

  var rounds: Int { size > 10_000 ? 7 : 21 }

  /// The number of the nth open task, counted from 0. The first three of every ten are open.
  static func openTask(_ index: Int) -> String {
    let (groupOfTen, place) = index.quotientAndRemainder(dividingBy: 3)
    return "T-\(groupOfTen * 10 + place + 1)"
  }

  init(size: Int, kind: Kind = .usual) throws {
    var random = SeededRandom(seed: size)
    let tasks = (0..<size).map { SampleTask(index: $0, kind: kind, using: &random) }
    let sandbox = try Sandbox()
    self.size = size
    self.kind = kind
    repo = try sandbox.repository()
    try repo.transit("init")
    try sandbox.top.write("tasks.csv", SampleTask.csvHeader + tasks.map(\.csvRow).joined())
    importTime = try Run(in: repo, "transit", "import", "../tasks.csv").time()
    // A file that is as new as the index is read again by every call to git.
    try repo.shell("sleep 2; git add -A; cp -Rp . ../with-hooks; git -C ../with-hooks status")
    let withHooks = try Run(in: sandbox.top["with-hooks"], "git", "commit", "-qm", "Import").time()
    importHookTime =
      try withHooks - Run(in: repo, "git", "-c", "core.hooksPath=/dev/null", "commit", "-qm", "Import").time()
    try sandbox.top.shell("rm -rf with-hooks")
    try Self.settle(repo)

    if size > 10_000 || kind == .commented {
      taskwarrior = nil
    } else {
      try Self.fillTaskwarrior(in: sandbox.top, with: tasks)
      taskwarrior = sandbox.top
    }
  }

  /// A committed copy of the tracker, with a YAML comment and an unknown key in the frontmatter of every task file.
  func makeHandEditedCopy() throws -> Folder {
    try repo.shell("cp -R . ../hand-edited")
    let copy = repo.sandbox.top["hand-edited"]
    let files = try FileSystem().entries(of: copy.path / ".transit/tasks")
    guard files.count == size else {
      throw Folder.Failure(description: "The copy has \(files.count) task files, and should have \(size).")
    }
    for file in files {
      try copy.replace(
        "\nstatus: ", with: "\n# Typed by hand\nreviewer: sam\nstatus: ", in: ".transit/tasks/\(file.name)")
    }
    try copy.commitAll("Edit by hand", hooks: false)
    try Self.settle(copy)
    return copy
  }

  /// Lets the files age, because git and Transit both read a file again for as long as it is very new.
  static func settle(_ repo: Folder) throws {
    try repo.shell("git gc --quiet && sleep 2 && git status && sync")
  }

  private static func fillTaskwarrior(in folder: Folder, with tasks: [SampleTask]) throws {
    let openTasks = tasks.filter(\.isOpen)
    let doneTasks = tasks.filter { !$0.isOpen }
    // Taskwarrior's remarks on a project's progress would make it read every task after each change.
    try folder.write("home/.taskrc", "data.location=~/.task\nconfirmation=off\nverbose=nothing\n")
    try folder.write("home/.task/pending.data", openTasks.map(\.taskwarriorLine).joined())
    try folder.write("home/.task/completed.data", doneTasks.map(\.taskwarriorLine).joined())
    guard try folder.run(["task", "count"]).line == String(tasks.count) else {
      throw Folder.Failure(description: "This needs Taskwarrior 2.")
    }
  }
}
