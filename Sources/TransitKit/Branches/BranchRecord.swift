import Git
import Platform
import UnicodeText

/// What one branch has done to the tracker since it forked. Its parts are decoded only when they are asked for.
struct BranchRecord: Sendable {
  struct Key: Hashable, Sendable {
    let tip: ObjectID
    /// The default branch is measured from the checkout alone, and any other from both.
    let isDefault: Bool
  }

  enum Coverage: Int64, Sendable {
    /// The branch was too old to be read.
    case dateOnly
    case whole
    /// This partial clone lacks some of its files.
    case partial
  }

  /// One of the branch's own commits that mentions a task.
  struct Mention: Sendable {
    let commit: TaskDetail.Commit
    let message: String
    /// Whether it changes nothing outside `.transit/`.
    let isOnlyOfTasks: Bool
  }

  struct Contents: Sendable {
    var files: [ChangedFile] = []
    var mentions: [Mention] = []
  }

  let key: Key
  let date: Timestamp
  let coverage: Coverage
  /// The hashes of its own commits, and of those that it forked from or merged in.
  private let ownCommits: ArraySlice<UInt8>
  private let forkPoints: ArraySlice<UInt8>
  /// The numbers and short ids of the tasks that it touches or mentions, each before a space.
  private let subjects: ArraySlice<UInt8>
  /// Gives the contents in a frame of their own. They are most of the cache, and are seldom needed.
  let framedContents: @Sendable () -> [UInt8]

  init(
    key: Key, date: Timestamp, coverage: Coverage, ownCommits: [ObjectID] = [], forkPoints: [ObjectID] = [],
    contents: Contents = Contents()
  ) {
    func words(_ all: some Sequence<String>) -> ArraySlice<UInt8> { Array(all.map { $0 + " " }.joined().utf8)[...] }
    self.key = key
    self.date = date
    self.coverage = coverage
    self.ownCommits = words(ownCommits.map(\.description))
    self.forkPoints = words(forkPoints.map(\.description))
    let mentioned = contents.mentions.flatMap { CommitMessage($0.message).mentions }.map(Self.subject)
    subjects = words(Set(contents.files.compactMap(\.task?.short) + mentioned))
    framedContents = { [framed = contents.framed] in framed }
  }

  /// False only if the branch has nothing on the tasks that these words stand for.
  func mayConcern(_ words: [[UInt8]]) -> Bool {
    subjects.withUnsafeBytes { subjects in words.contains { subjects.offset(of: $0) != nil } }
  }

  /// What to give `mayConcern` for a task.
  static func words(for task: TransitTask) -> [[UInt8]] { [task.id.short, task.label].map { Array(($0 + " ").utf8) } }

  /// Whether the branch still forks where it did, after the checkout or the default branch has lost and gained commits.
  func survives(losing lost: Set<ArraySlice<UInt8>>, gaining gained: Set<ArraySlice<UInt8>>) -> Bool {
    let isMergedFurther = !gained.isEmpty && ownCommits.split(separator: .space).contains(where: gained.contains)
    let isCutOff = !lost.isEmpty && forkPoints.split(separator: .space).contains(where: lost.contains)
    return !isMergedFurther && !isCutOff
  }

  func contents() throws -> Contents { try Contents(framed: framedContents()) }

  private static func subject(of reference: CommitMessage.Reference) -> String {
    switch reference {
    case .number(let number): TaskNumber.label(number)
    case .idPrefix(let prefix): String(prefix.prefix(8))
    }
  }

  // MARK: In the cache

  init(from reader: inout RecordReader, framedContents: @escaping @Sendable () -> [UInt8]) throws {
    guard let tip = ObjectID(hex: try reader.data() ?? []) else { throw RecordReader.Damaged() }
    key = Key(tip: tip, isDefault: try reader.number() == 1)
    date = Timestamp(milliseconds: try reader.number())
    guard let coverage = Coverage(rawValue: try reader.number()) else { throw RecordReader.Damaged() }
    self.coverage = coverage
    ownCommits = try reader.data() ?? []
    forkPoints = try reader.data() ?? []
    subjects = try reader.data() ?? []
    self.framedContents = framedContents
  }

  /// Writes all but the contents.
  func write(to writer: inout RecordWriter) {
    writer.add(key.tip.description)
    writer.add(key.isDefault ? 1 : 0)
    writer.add(date.milliseconds)
    writer.add(coverage.rawValue)
    for part in [ownCommits, forkPoints, subjects] { writer.add(part) }
  }
}

extension BranchRecord.Contents {
  fileprivate var framed: [UInt8] {
    var writer = RecordWriter()
    writer.add(Int64(files.count))
    for file in files {
      writer.add(file.path)
      writer.add(file.task?.description ?? "")
      writer.add(file.bytes)
      writer.add(file.base?[...])
      writer.add(file.author ?? "")
      writer.add(file.time.milliseconds)
    }
    for mention in mentions {
      let commit = mention.commit
      for text in [commit.hash, commit.subject, commit.author] { writer.add(text) }
      writer.add(commit.date.milliseconds)
      writer.add(mention.message)
      writer.add(mention.isOnlyOfTasks ? 1 : 0)
    }
    return writer.framed(layout: BranchCache.layoutVersion)
  }

  fileprivate init(framed: [UInt8]) throws {
    var whole = RecordReader(framed[...])
    var reader = try whole.frame(layout: BranchCache.layoutVersion)
    for _ in 0..<max(0, try reader.number()) {
      files.append(
        try ChangedFile(
          path: reader.text(), task: UniqueID(reader.text()), bytes: Array(reader.data() ?? []),
          base: reader.data().map { Array($0) }, author: reader.text(), time: Timestamp(milliseconds: reader.number())))
    }
    while !reader.rest.isEmpty {
      let commit = try TaskDetail.Commit(
        hash: reader.text(), subject: reader.text(), author: reader.text(),
        date: Timestamp(milliseconds: reader.number()))
      mentions.append(
        try BranchRecord.Mention(commit: commit, message: reader.text(), isOnlyOfTasks: reader.number() == 1))
    }
  }
}
