import Platform
import Synchronization
import TestSupport
import Testing
import TransitKit

@Suite struct FailingDiskTests {
  enum Action: CaseIterable {
    case moveTwo, add, editProject, undo

    func perform(on tracker: Tracker) throws {
      switch self {
      case .moveTwo: try tracker.move(["1", "2"], to: .done)
      case .add: try tracker.add(TaskDraft(name: "Third"))
      case .editProject: try tracker.editProject("web", ProjectEdit(name: "Site"))
      case .undo: _ = try tracker.undoer.undo()
      }
    }
  }

  /// Fails the Nth file operation, for every N, once alone and once with all that follow, as when a process dies.
  @Test(arguments: Action.allCases, [false, true]) func eachFileIsOldOrNew(action: Action, staysBroken: Bool) throws {
    let sandbox = try Sandbox()
    let original = try sandbox.tracker(tasks: ["First", "Second"])
    try original.transit("start", "1")
    let before = try original.trackerFiles()
    func freshCopy() throws -> Folder {
      try sandbox.top.shell("rm -rf copy && cp -R repo copy")
      return sandbox.top["copy"].at("2040-01-01T00:00:00Z")
    }
    let reference = try freshCopy()
    try action.perform(on: .open(in: reference))
    let after = try reference.trackerFiles()
    try #require(after != before)

    for failing in stepsToFail {
      let repo = try freshCopy()
      let count = Atomic(0)
      let intercept: FileSystem.Interceptor = { operation, path throws(SystemError) in
        let number = count.add(1, ordering: .relaxed).newValue
        if number == failing || (staysBroken && number > failing) { throw SystemError(operation, path, code: ENOSPC) }
      }
      let succeeded = (try? action.perform(on: .open(in: repo, intercept: intercept))) != nil
      guard count.load(ordering: .relaxed) >= failing else {
        #expect(succeeded)
        #expect(failing > 20)
        break
      }

      let files = try repo.trackerFiles()
      for (path, bytes) in before {
        #expect(files[path] == bytes || files[path] == after[path], "operation \(failing): \(path)")
      }
      if succeeded, action != .add { #expect(files == after, "operation \(failing) failed unnoticed") }
      // The only new file that `git add` could pick up is a whole task.
      let tracker = try Tracker.open(in: repo)
      let tasks = try tracker.tasks()
      #expect(
        Set(files.keys).subtracting(before.keys) == Set(tasks.filter { $0.name == "Third" }.map(\.path)),
        "operation \(failing)")
      #expect(tasks.flatMap(\.problems).isEmpty, "operation \(failing)")
      if succeeded, action == .add { #expect(tasks.count == 3, "operation \(failing)") }
      try tracker.add(TaskDraft(name: "Next"))
      #expect(try tracker.tasks().map(\.number) == Array(1...tasks.count + 1), "operation \(failing)")
    }
  }

  @Test func aChangeThatIsOnlyPartlyMadeSaysSoAndCanBeUndone() throws {
    let repo = try Sandbox().tracker(tasks: ["First", "Second"])
    let tracker = try Tracker.open(in: repo) { operation, path throws(SystemError) in
      if operation == "replace", path.name == "T-2-second.md" { throw SystemError(operation, path, code: EIO) }
    }
    let error = #expect(throws: TransitError.self) { try tracker.move(["1", "2"], to: .done) }
    #expect(error?.cause.contains("1 of its 2 files") == true)
    try repo.transit("undo")
    #expect(try tracker.tasks().map(\.status) == [.idea, .idea])
  }

  @Test func anEditorThatSavesMeanwhileIsNotOverwritten() throws {
    let repo = try Sandbox().tracker(tasks: ["First"])
    let hasSaved = Atomic(false)
    let tracker = try Tracker.open(in: repo) { operation, _ in
      guard operation == "flush", !hasSaved.exchange(true, ordering: .relaxed) else { return }
      try? repo.replace("name: First", with: "name: Typed", in: ".transit/tasks/T-1-first.md")
    }
    try tracker.move(["1"], to: .done)
    let task = try tracker.task("1")
    #expect(task.name == "Typed")
    #expect(task.status == .done)
  }

  @Test func aGitDirectoryOnAnotherDiskStillGivesAtomicWrites() throws {
    let repo = try Sandbox().tracker(tasks: ["First"])
    let replacements = Atomic(0)
    let seen = Mutex<String?>(nil)
    let tracker = try Tracker.open(in: repo) { operation, path throws(SystemError) in
      guard operation == "replace", path.name == "T-1-first.md" else { return }
      if replacements.add(1, ordering: .relaxed).newValue == 1 { throw SystemError(operation, path, code: EXDEV) }
      seen.withLock { $0 = try? repo.git("status", "--porcelain", "--ignored") }
    }
    try tracker.move(["1"], to: .done)
    #expect(seen.withLock { $0 } == "!! .transit/tasks/.transit-tmp-0")
    #expect(try repo.git("status", "--porcelain", "--ignored") == " M .transit/tasks/T-1-first.md")
  }
}
