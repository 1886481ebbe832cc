import Platform
import TransitStore

/// A tracker's files as they read together at one moment.
///
/// Most tasks are *plain*: their own file says everything, and nothing else contradicts it. Those are made only when
/// they are asked for. The rest have been *examined* beside each other, git and the counter.
final class Snapshot {
  /// By path. Every task with a problem, and every one whose file lacks its id or number, is here.
  let examined: [Entry]
  private let classifier: TaskClassifier
  private let allocations: Allocations
  private let finder: TaskFinder
  private lazy var examinedByID = Dictionary(zip(examined.map(\.task.id), examined.indices)) { first, _ in first }

  init(_ classifier: TaskClassifier, allocations: Allocations, finder: TaskFinder) {
    self.classifier = classifier
    self.allocations = allocations
    self.finder = finder
    let paths = classifier.examined.map { FilePath($0.task.path) }
    examined = paths.indices.sorted { paths[$0] < paths[$1] }.map { classifier.examined[$0] }
  }

  var scan: TaskScan { classifier.scan }
  var projects: ProjectSet { classifier.projects }
  var count: Int { classifier.isPlain.count { $0 } + examined.count }

  /// Whether any task has a parent or a blocker.
  var hasLinks: Bool { classifier.graph != nil }
  private(set) lazy var graph = classifier.graph ?? classifier.makeGraph()

  /// What is wrong with files other than tasks.
  var otherProblems: [Problem] { projects.problems + scan.skipped }

  var problems: [Problem] { otherProblems + examined.flatMap(\.task.problems) }

  /// The numbers in files that the counter is not known to have recorded, oldest task first.
  private(set) lazy var numbersInFiles: [Allocation] = {
    let unrecorded = plainIndices { [allocations] in allocations.number(of: $0.id) == nil }
    let byAge = (entries(at: unrecorded) + examined).sorted { TransitTask.creationOrder($0.task, $1.task) }
    return byAge.compactMap { entry in entry.statedNumber.map { Allocation(number: $0, task: entry.task.id) } }
  }()

  // MARK: Tasks with their files

  /// The plain tasks by number, then the others.
  private(set) lazy var entries: [Entry] = entries(at: byNumber(plainIndices { _ in true })) + examined

  /// The one task that a user's reference names.
  func find(_ reference: String) throws(TransitError) -> Entry { try finder.find(reference, in: self) }

  /// The tasks that a user's references and ranges name, each once.
  func findAll(_ references: [String]) throws(TransitError) -> [Entry] { try finder.findAll(references, in: self) }

  /// The tasks that have one of these numbers, by number.
  func entries(numbered numbers: ClosedRange<Int>) -> [Entry] {
    let plain = entries(at: plainIndices { $0.number.map(numbers.contains) == true })
    let all = plain + examined.filter { $0.task.number.map(numbers.contains) == true }
    return all.sorted { ($0.task.number ?? 0) < ($1.task.number ?? 0) }
  }

  func entry(withID id: UniqueID) -> Entry? {
    if let index = examinedByID[id] { return examined[index] }
    return classifier.plainIndex(of: id).map(classifier.entry)
  }

  func entry(at path: String) -> Entry? {
    if let entry = examined.first(where: { FilePath($0.task.path) == FilePath(path) }) { return entry }
    guard let index = scan.index(ofPath: path), classifier.isPlain[index] else { return nil }
    return classifier.entry(at: index)
  }

  /// By number.
  func entries(withIDs ids: Set<UniqueID>) -> [Entry] { entries(at: [], orWith: ids) }

  /// The tasks that are at one of these paths or have one of these ids, by number.
  func entries(at paths: Set<String>, orWith ids: Set<UniqueID> = []) -> [Entry] {
    // Each look-up by path goes through all files, so for many paths one pass is quicker.
    let atPaths = paths.count > 100 ? entries.filter { paths.contains($0.task.path) } : paths.compactMap(entry(at:))
    let found = atPaths.filter { !ids.contains($0.task.id) } + ids.compactMap(entry(withID:))
    return found.sorted { ($0.task.number ?? .max, $0.task.path) < ($1.task.number ?? .max, $1.task.path) }
  }

  func entries(namedBy reference: CommitMessage.Reference) -> [Entry] {
    var candidates: [Int] = []
    switch reference {
    case .number(let number):
      if let index = classifier.plainIndex(of: number) { candidates = [index] }
    case .idPrefix(let prefix):
      let firstWord = UInt32(prefix.prefix(8), radix: 16)
      candidates = plainIndices { $0.id.firstWord == firstWord }
    }
    return (entries(at: candidates) + examined).filter { reference.names($0.task) }
  }

  /// A task with its file, for comparing it with other versions.
  struct Found {
    let task: TransitTask
    let rival: RivalVersion
  }

  /// Finds tasks by their id, on any thread.
  var lookUp: @Sendable (UniqueID) -> Found? {
    { [classifier, examined, examinedByID] id in
      func found(_ task: TransitTask, bytes: [UInt8]?, modified: @escaping () -> Timestamp) -> Found {
        let date = task.modificationDate ?? .distantPast
        return Found(task: task, rival: RivalVersion(bytes: bytes ?? [], date: date, timeOfHandEdit: modified))
      }
      if let entry = examinedByID[id].map({ examined[$0] }) {
        return found(entry.task, bytes: entry.raw.bytes) { entry.raw.modified }
      }
      guard let index = classifier.plainIndex(of: id) else { return nil }
      let scan = classifier.scan
      return found(classifier.task(at: index), bytes: scan.bytes(at: index)) { scan.rawFile(at: index).modified }
    }
  }

  /// A task from another branch with what this clone knows of it: its claim, and its number if the file lacks that.
  func completing(_ task: TransitTask) -> TransitTask {
    var task = task
    task.number = task.number ?? allocations.number(of: task.id)
    classifier.claims.attach(to: &task)
    return task
  }

  /// Finds tasks and their files' bytes by id, on any thread. The bytes are nil if the file cannot be read.
  var lookUpWithBytes: @Sendable (UniqueID) -> (task: TransitTask, bytes: [UInt8]?)? {
    { [classifier, examined, examinedByID] id in
      if let index = examinedByID[id] { return (examined[index].task, examined[index].raw.bytes) }
      return classifier.plainIndex(of: id).map { (classifier.task(at: $0), classifier.scan.bytes(at: $0)) }
    }
  }

  /// A task's file, without parsing it.
  func bytes(of id: UniqueID) -> [UInt8]? {
    guard let index = classifier.plainIndex(of: id) else { return entry(withID: id)?.raw.bytes }
    return scan.bytes(at: index)
  }

  // MARK: Tasks alone, which is quicker

  /// The places in the scan of the plain tasks whose outline passes a test.
  func plainIndices(where isWanted: (TaskOutline) -> Bool) -> [Int] {
    scan.indices.filter { index in
      guard classifier.isPlain[index], let outline = scan.outline(at: index) else { return false }
      return isWanted(outline)
    }
  }

  /// The plain tasks at these places by number, then every task that is not plain.
  func tasks(including indices: [Int]) -> [TransitTask] {
    var tasks = byNumber(indices).parallelMap { [classifier] in classifier.task(at: $0) }
    tasks += examined.map(\.task)
    return tasks
  }

  /// The plain tasks by number, then the others.
  var allTasks: [TransitTask] { tasks(including: plainIndices { _ in true }) }

  /// Something of each of `allTasks`, without holding all those at once.
  func mapTasks<Value: Sendable>(_ transform: @Sendable (TransitTask) -> Value) -> [Value] {
    let plain = byNumber(plainIndices { _ in true }).parallelMap { [classifier] in transform(classifier.task(at: $0)) }
    return plain + examined.map { transform($0.task) }
  }

  /// The id of every task.
  var ids: [UniqueID] { plainIndices { _ in true }.compactMap { scan.outline(at: $0)?.id } + examined.map(\.task.id) }

  private func entries(at indices: [Int]) -> [Entry] {
    indices.parallelMap { [classifier] in classifier.entry(at: $0) }
  }

  private func byNumber(_ indices: [Int]) -> [Int] {
    let numbered = indices.map { (index: $0, number: scan.outline(at: $0)?.number ?? 0) }
    return numbered.sorted { $0.number < $1.number }.map(\.index)
  }
}
