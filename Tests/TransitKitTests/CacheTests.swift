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
  private let commentCache = ".git/transit/comment-cache"
  private let first = ".transit/tasks/T-1-task-1.md"

  init() throws {
    repo = try Sandbox().tracker()
    let todoList = (1...60).map { "2020-01-01 Task \($0)\n" }.joined()
    try repo.with(input: todoList.utf8).transit("import", "-", "--project", "Web")
    try repo.commitAll("Import", hooks: false)
    tracker = try Tracker.open(in: repo)
    try warm(.task, at: cache)
  }

  @Test func anEditOfTheSameSizeAndTimeIsSeen() throws {
    try repo.shell("cp -p \(first) ../before")
    try repo.replace("name: Task 1", with: "name: Tusk 1", in: first)
    try repo.run(["touch", "-r", "../before", first])
    #expect(try tracker.task("1").name == "Tusk 1")
  }

  @Test func aFileThatCouldChangeWithinTheClocksTickIsNotTrusted() throws {
    let status = try #require(try FileSystem().status(of: repo.path.appending(first)))
    #expect(!status.fingerprint.isSettled(by: status.modified + 10))
    #expect(status.fingerprint.isSettled(by: SystemClock.now() + 3000))

    // A time in the future never settles, so this file is in the cache and must be read each time all the same.
    try repo.shell("touch -t 209901010000 \(first); rm \(cache)")
    _ = try tracker.tasks()
    let segment = try #require(CacheSegment(mapping: repo.path.appending(cache)))
    let facts = withExtendedLifetime(segment) { segment.items.first { $0.pathString == first }?.facts }
    #expect(try #require(facts).fingerprint == FileStatus.Fingerprint())
  }

  @Test func aNewProvisionalTaskIsSeenByTheCommitHooksShortCut() throws {
    #expect(try tracker.store.tasksWithoutNumberedNames().isEmpty)
    #expect(try repo.has(".git/transit/unnumbered"))
    let added = try tracker.add(TaskDraft(name: "Later"), offline: true).task
    #expect(try tracker.store.tasksWithoutNumberedNames().map(\.path) == [added.path])
    #expect(try repo.shell("git commit -q --allow-empty -m Work").errorText.contains("T-61 numbered"))
  }

  @Test func aBranchSwitchIsSeen() throws {
    try repo.shell("git switch -qc side && transit done 1 && git rm -q .transit/tasks/T-2-* && transit add Side")
    try repo.commitAll("Side")
    try warm(.task, at: cache)
    try repo.git("switch", "-q", "main")
    #expect(try tracker.tasks().map(\.number) == Array(1...60))
    #expect(try tracker.task("1").status == .idea)
  }

  @Test func damageAnywhereInTheCacheChangesNoAnswer() throws {
    let whole = try repo.bytes(cache)
    let tasks = try tracker.tasks()
    let files = try taskFilesOfBackup()
    for seed in 1...40 {
      let damaged = Self.damage(whole, seed: seed)
      try FileSystem().replace(repo.path.appending(cache), with: damaged)
      #expect(try tracker.tasks() == tasks, "seed \(seed)")
      try FileSystem().replace(repo.path.appending(cache), with: damaged)
      #expect(try taskFilesOfBackup() == files, "seed \(seed)")
    }
  }

  private func taskFilesOfBackup() throws -> [[UInt8]] {
    let files = try tracker.backupFiles.read(matching: nil).tasks
    return try files.indices.map { try files.file($0).bytes }
  }

  @Test func aDamagedCacheIsReplaced() throws {
    var bytes = try repo.bytes(cache)
    bytes[bytes.count - 1] ^= 1
    try FileSystem().replace(repo.path.appending(cache), with: bytes)
    _ = try tracker.tasks()
    _ = try tracker.tasks()
    let segment = try #require(CacheSegment(mapping: repo.path.appending(cache)))
    #expect(withExtendedLifetime(segment) { segment.items.filter(\.isIntact).count } == 60)
  }

  @Test func aCacheThatCannotBeWrittenIsDoneWithout() throws {
    let tasks = try tracker.tasks()
    let readOnly = try Tracker.open(in: repo) { operation, path throws(SystemError) in
      if !["examine", "read", "list"].contains(operation) { throw SystemError(operation, path, code: EROFS) }
    }
    try repo.shell("rm -r .git/transit")
    #expect(try readOnly.tasks() == tasks)
    #expect(try !repo.has(".git/transit"))

    try repo.shell("mkdir -p \(cache)/in-the-way")
    #expect(try tracker.tasks() == tasks)
    #expect(try repo.shell("ls .git/transit").text == "cache\n")
  }

  @Test func commentsAreCachedAndStayTrue() throws {
    let tasks = try tracker.tasks()
    for task in tasks {
      let text = "---\nauthor: Tester\ndate: 2020-02-01 10:00 # by hand\n---\nOn \(task.label)\n"
      try repo.write(".transit/comments/\(task.id)/note.md", text)
    }
    try warm(.comment, at: commentCache)
    func expectEachAsInItsFile() throws {
      let all = try tracker.reader.comments()
      for task in tasks.prefix(4) { #expect(try all[task.id] ?? [] == tracker.reader.comments(on: task)) }
    }
    try expectEachAsInItsFile()

    try repo.replace("On T-1", with: "No T-1", in: ".transit/comments/\(tasks[0].id)/note.md")
    try repo.shell("rm .transit/comments/\(tasks[1].id)/note.md")
    try tracker.comment(on: "3", text: "A zebra")
    try expectEachAsInItsFile()
    #expect(try tracker.search("zebra").map(\.task.number) == [3])

    let comments = try tracker.reader.comments()
    let whole = try repo.bytes(commentCache)
    for seed in 1...20 {
      try FileSystem().replace(repo.path.appending(commentCache), with: Self.damage(whole, seed: seed))
      #expect(try tracker.reader.comments() == comments, "seed \(seed)")
    }
  }

  @Test(arguments: 1...rounds("TRANSIT_CACHE_SEEDS", default: 3))
  func randomEditsReadAsWithoutTheCache(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    for step in 0..<16 {
      // Few files, so that the edits pile up on each other.
      let paths = try repo.trackerFiles().keys.filter { $0.hasPrefix(".transit/tasks/") }
      let path = random.pick(Array(paths.sorted { ($0.count, $0) < ($1.count, $1) }.prefix(9)))
      let command = Self.randomEdit(of: path, step: step, using: &random)
      try repo.shell(command)
      try expectTheTruth("seed \(seed), step \(step): \(command)")
      if step % 8 == 5 {
        try warm(.task, at: cache)
        try expectTheTruth("seed \(seed), warm after step \(step)")
      }
    }
  }

  private static func randomEdit(of path: String, step: Int, using random: inout SeededRandom) -> String {
    let sed = { (script: String) in "sed '\(script)' \(path) >../new && cat ../new >\(path)" }
    return random.pick([
      sed("s/^displayId:.*/displayId: \(random.pick([2, 3, 61, 99_999]))/"),
      sed("/^displayId/d"),
      sed("/^id/d"),
      sed("/^creationDate/d"),
      sed("s/^status:.*/Status: Done # by hand/"),
      sed("s/^project:.*/project: \(random.pick(["WEB", "gone"]))/"),
      sed("s/^type:/oops\\\ntype:/"),
      sed("/import/d;/^metadata/d") + " && cp \(path) .transit/tasks/copy-\(step).md",
      "cp \(path) .transit/tasks/again-\(step).md",
      "rm \(path)",
      "mkdir -p .transit/tasks/a && mv \(path) .transit/tasks/a/\(step).md",
      "mv \(path) ../away-\(step) && ln -s ../../../away-\(step) \(path)",
      "transit add New --offline -p web",
      "transit done \(path) || true",
      "git add -A && git commit -q --no-verify --allow-empty -m Work",
    ])
  }

  /// The first seed empties the file, the next few hit its header, and the rest hit anything.
  private static func damage(_ whole: [UInt8], seed: Int) -> [UInt8] {
    var random = SeededRandom(seed: seed)
    if seed == 1 { return [] }
    if seed.isMultiple(of: 4) { return random.mutated(whole) }
    var bytes = whole
    let lastPlace = seed < 8 ? 47 : bytes.count - 1
    bytes[random.number(0...lastPlace)] ^= 1 << random.number(0...7)
    return bytes
  }

  /// Reads until the files are old enough to be cached, so that none has to be read again.
  private func warm(_ kind: Layout.Kind, at path: String) throws {
    let deadline = Deadline(after: HangGuard.limit)
    let folder = FolderCache(kind: kind, store: tracker.store)
    while try folder.scan().segments.count != 1 || !repo.has(path) {
      try #require(!deadline.hasPassed)
      try repo.shell("rm -f \(path); sleep 0.1")
      _ = try folder.scan()
    }
  }

  private func expectTheTruth(_ note: Comment, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let (files, skipped) = try tracker.store.files(of: .task)
    let truth = try tracker.loader.load(of: TaskScan(FolderScan(others: files, skipped: skipped)))
    let tasks = try tracker.reader.matcher(for: .everything).select(from: truth.entries.map(\.task))
    let listing = try tracker.reader.listing(of: .everything)
    #expect(listing.tasks == tasks, note, sourceLocation: sourceLocation)
    #expect(listing.problems == truth.problems, note, sourceLocation: sourceLocation)
    #expect(listing.total == tasks.count, note, sourceLocation: sourceLocation)

    let board = try tracker.reader.board(of: .everything).board
    let expected = Board(tasks: tasks, now: tracker.context.now)
    #expect(board.columns.map(\.tasks) == expected.columns.map(\.tasks), note, sourceLocation: sourceLocation)
    #expect(board.olderCount == expected.olderCount, note, sourceLocation: sourceLocation)
  }
}
