import Platform
import TransitStore

/// A tracker's files as they read together at one moment.
///
/// Most tasks are *plain*: their own file says everything, and nothing else contradicts it. Those are made only when
/// they are asked for. The rest have been examined beside each other, git and the counter.
final class Snapshot {
  let scan: TaskScan
  let projects: ProjectSet
  /// By path. Every task with a problem, and every one whose file lacks its id or number, is here.
  let examined: [Entry]
  /// The numbers in files that the counter is not known to have recorded, oldest task first.
  private(set) lazy var statedClaims: [Claim] = {
    let unrecorded = plain { [claims] in claims.number(of: $0.id) == nil }
    return (entries(at: unrecorded) + examined.filter { $0.statedNumber != nil }).sorted {
      TransitTask.creationOrder($0.task, $1.task)
    }
    .compactMap { entry in entry.statedNumber.map { Claim(number: $0, task: entry.task.id) } }
  }()
  /// The plain tasks by number, then the others.
  private(set) lazy var entries: [Entry] = entries(at: byNumber(plain { _ in true })) + examined
  private lazy var examinedByID = Dictionary(examined.enumerated().map { ($1.task.id, $0) }) { first, _ in first }
  private let sorter: TaskSorter
  private let claims: Claims

  init(_ sorter: TaskSorter, claims: Claims) {
    (scan, projects, examined, self.sorter, self.claims) = (
      sorter.scan, sorter.projects, sorter.entries, sorter, claims
    )
  }

  var count: Int { sorter.isPlain.count { $0 } + examined.count }

  /// What is wrong with files other than tasks.
  var otherProblems: [Problem] { projects.problems + scan.skipped }

  var problems: [Problem] { otherProblems + examined.flatMap(\.task.problems) }

  func entry(withID id: UniqueID) -> Entry? {
    examinedByID[id].map { examined[$0] } ?? sorter.plainIndex(of: id).map(sorter.entry)
  }

  /// A task's file, without parsing it.
  func bytes(of id: UniqueID) -> [UInt8]? {
    sorter.plainIndex(of: id).map(scan.bytes) ?? entry(withID: id)?.source.bytes
  }

  func entry(at path: String) -> Entry? {
    examined.first { FilePath($0.task.path) == FilePath(path) }
      ?? scan.index(ofPath: path).flatMap { sorter.isPlain[$0] ? sorter.entry(at: $0) : nil }
  }

  /// The tasks that are at one of these paths or have one of these ids, by number.
  func entries(at paths: Set<String>, orWith ids: Set<UniqueID> = []) -> [Entry] {
    let found = paths.count > 100 ? entries.filter { paths.contains($0.task.path) } : paths.compactMap(entry(at:))
    return (found.filter { !ids.contains($0.task.id) } + ids.compactMap(entry(withID:)))
      .sorted { ($0.task.number ?? .max, $0.task.path) < ($1.task.number ?? .max, $1.task.path) }
  }

  func entries(namedBy reference: CommitMessage.Reference) -> [Entry] {
    let candidates =
      switch reference {
      case .number(let number): [sorter.plainIndex(of: number)].compactMap(\.self)
      case .idPrefix(let prefix):
        { [first = UInt32(prefix.prefix(8), radix: 16)] in plain { $0.id.firstWord == first } }()
      }
    return (entries(at: candidates) + examined).filter { reference.names($0.task) }
  }

  /// The places in the scan of the plain tasks whose outline passes a test.
  func plain(where isWanted: (TaskOutline) -> Bool) -> [Int] {
    scan.indices.filter { sorter.isPlain[$0] && scan.outline(at: $0).map(isWanted) == true }
  }

  /// The plain tasks at these places by number, then every task that is not plain.
  func tasks(including places: [Int]) -> [TransitTask] {
    var tasks = byNumber(places).parallelMap { [sorter] in
      sorter.projects.task(at: $0, of: sorter.scan, zone: sorter.zone) ?? sorter.entry(at: $0).task
    }
    tasks += examined.map(\.task)
    return tasks
  }

  private func entries(at places: [Int]) -> [Entry] { places.parallelMap { [sorter] in sorter.entry(at: $0) } }

  private func byNumber(_ places: [Int]) -> [Int] {
    places.map { (place: $0, number: scan.outline(at: $0)?.number ?? 0) }.sorted { $0.number < $1.number }.map(\.place)
  }
}
