import Platform
import TestSupport
import Testing

@testable import TransitKit
@testable import TransitStore

/// The cache and the sorting out of plain tasks must give what reading and examining every file gives.
@Suite struct CacheTests {
  private let repo: Folder
  private let tracker: Tracker
  private let cache = ".git/transit/cache"
  private let first = ".transit/tasks/T-1-task-1.md"

  init() throws {
    repo = try Sandbox().tracker()
    try repo.with(input: (1...60).map { "2020-01-01 Task \($0)\n" }.joined().utf8).transit(
      "import", "-", "--project", "Web")
    try repo.commitAll("Import", hooks: false)
    tracker = try Tracker.open(in: repo)
    try warm()
  }

  /// Reads until the files are old enough to be cached.
  private func warm() throws {
    let deadline = Deadline(after: .seconds(60))
    while try tracker.store.scanTasks().shelves.count != 1 || !repo.has(cache) {
      try #require(!deadline.hasPassed)
      try repo.shell("rm -f \(cache); sleep 0.1")
      _ = try tracker.tasks()
    }
  }

  private func expectTheTruth(_ note: Testing.Comment? = nil, sourceLocation: SourceLocation = #_sourceLocation) throws
  {
    let (sources, skipped) = try tracker.store.scan(.task)
    let truth = try tracker.snapshot(of: TaskScan(shelves: [], items: [], others: sources, skipped: skipped))
    let (listing, tasks) = (
      try tracker.tasks(matching: .everything), TaskQuery.everything.run(on: truth.entries.map(\.task))
    )
    #expect(
      listing.tasks == tasks && listing.problems == truth.problems && listing.total == tasks.count, note,
      sourceLocation: sourceLocation)
    let (board, expected) = (try tracker.board(of: []).board, Board(tasks: tasks, now: tracker.now))
    #expect(
      board.columns.map(\.tasks) == expected.columns.map(\.tasks) && board.olderCount == expected.olderCount, note,
      sourceLocation: sourceLocation)
  }

  @Test func anEditOfTheSameSizeAndTimeIsSeen() throws {
    try repo.shell("cp -p \(first) ../before")
    try repo.replace("name: Task 1", with: "name: Tusk 1", in: first)
    try repo.run(["touch", "-r", "../before", first])
    #expect(try tracker.task("1").name == "Tusk 1")
  }

  @Test func aFileThatCouldChangeWithinTheClocksTickIsNotTrusted() throws {
    let fingerprint = try #require(try FileSystem().status(of: repo.path.appending(first))).fingerprint
    let modified = try #require(try FileSystem().status(of: repo.path.appending(first))).modified
    #expect(!fingerprint.isSettled(by: modified + 10) && fingerprint.isSettled(by: SystemClock.now() + 3000))

    // A time in the future never settles, so this file is in the cache and must be read each time all the same.
    try repo.shell("touch -t 209901010000 \(first); rm \(cache)")
    _ = try tracker.tasks()
    let row = try #require(
      Shelf(mapping: repo.path.appending(cache)).flatMap { shelf in
        withExtendedLifetime(shelf) { shelf.items.first { $0.path.elementsEqual(first.utf8) }?.row.pointee }
      })
    #expect(row.fingerprint == FileStatus.Fingerprint())
  }

  @Test func aNewProvisionalTaskIsSeenByTheCommitHooksShortCut() throws {
    #expect(try tracker.store.tasksWithoutNumberedNames().isEmpty && repo.has(".git/transit/unnumbered"))
    let added = try tracker.add(TaskDraft(name: "Later"), offline: true).task
    #expect(try tracker.store.tasksWithoutNumberedNames().map(\.path) == [added.path])
    #expect(try repo.shell("git commit -q --allow-empty -m Work").errorText.contains("T-61 numbered"))
  }

  @Test func aBranchSwitchIsSeen() throws {
    try repo.shell(
      "git switch -qc side && transit done 1 && git rm -q .transit/tasks/T-2-* && transit add Side && git add -A && git commit -qm Side"
    )
    try warm()
    try repo.git("switch", "-q", "main")
    #expect(try tracker.tasks().map(\.number) == Array(1...60) && tracker.task("1").status == .idea)
  }

  @Test func damageAnywhereInTheCacheChangesNoAnswer() throws {
    let (whole, tasks) = (try repo.bytes(cache), try tracker.tasks())
    for seed in 1...40 {
      var (random, bytes) = (SeededRandom(seed: seed), whole)
      if seed.isMultiple(of: 4) {
        bytes = random.mutated(whole)
      } else {
        bytes[random.number(0...(seed < 8 ? 39 : bytes.count - 1))] ^= 1 << random.number(0...7)
      }
      try FileSystem().replace(repo.path.appending(cache), with: seed == 1 ? [] : bytes)
      #expect(try tracker.tasks() == tasks, "seed \(seed)")
    }
  }

  @Test func aCacheThatCannotBeWrittenIsDoneWithout() throws {
    let tasks = try tracker.tasks()
    let readOnly = try Tracker.open(in: repo) { operation, path throws(SystemError) in
      if !["examine", "read", "list"].contains(operation) { throw SystemError(operation, path, code: EROFS) }
    }
    try repo.shell("rm -r .git/transit")
    #expect(try readOnly.tasks() == tasks && !repo.has(".git/transit"))
    try repo.shell("mkdir -p \(cache)/in-the-way")
    #expect(try tracker.tasks() == tasks && repo.shell("ls .git/transit").text == "cache\n")
  }

  @Test(arguments: 1...rounds("TRANSIT_CACHE_SEEDS", default: 3)) func randomEditsReadAsWithoutTheCache(seed: Int)
    throws
  {
    var random = SeededRandom(seed: seed)
    for step in 0..<16 {
      let path = random.pick(
        try repo.trackerFiles().keys.filter { $0.hasPrefix(".transit/tasks/") }.sorted {
          ($0.count, $0) < ($1.count, $1)
        }.prefix(9).map(\.self))
      let edit = { (script: String) in "sed '\(script)' \(path) >../new && cat ../new >\(path)" }
      let command = random.pick([
        edit("s/^displayId:.*/displayId: \(random.pick([2, 3, 61, 99_999]))/"), edit("/^displayId/d"), edit("/^id/d"),
        edit("/^creationDate/d"),
        edit("s/^status:.*/Status: Done # by hand/"), edit("s/^project:.*/project: \(random.pick(["WEB", "gone"]))/"),
        edit("s/^type:/oops\\\ntype:/"),
        edit("/import/d;/^metadata/d") + " && cp \(path) .transit/tasks/copy-\(step).md",
        "cp \(path) .transit/tasks/again-\(step).md", "rm \(path)",
        "mkdir -p .transit/tasks/a && mv \(path) .transit/tasks/a/\(step).md",
        "mv \(path) ../away-\(step) && ln -s ../../../away-\(step) \(path)",
        "transit add New --offline -p web", "transit done \(path) || true",
        "git add -A && git commit -q --no-verify --allow-empty -m Work",
      ])
      try repo.shell(command)
      try expectTheTruth("seed \(seed), step \(step): \(command)")
      if step % 8 == 5 {
        try warm()
        try expectTheTruth("seed \(seed), warm after step \(step)")
      }
    }
  }
}
