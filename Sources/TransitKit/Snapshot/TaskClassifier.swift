import Platform
import TransitStore

/// Tells the plain tasks of a scan from those that have to be examined, while a snapshot is being made.
///
/// A task is *plain* if its own file says everything about it, and no other file contradicts that.
struct TaskClassifier: Sendable {
  let scan: TaskScan
  let projects: ProjectSet
  let zone: Zone
  /// The tasks that are not plain, in no order.
  var examined: [Snapshot.Entry] = []
  /// For each file of the scan.
  private(set) var isPlain: [Bool]
  /// Nil until the tasks have been related, and if none has a link.
  private(set) var graph: TaskGraph?
  private(set) var claims = KnownClaims()
  /// Of the files that have an outline, the first with each id and the first with each number.
  private var byID: PositionTable
  private var byNumber: PositionTable

  /// Sets aside each file that is incomplete or faulty, or that shares its id or number with one that is neither.
  init(_ scan: TaskScan, projects: ProjectSet, zone: Zone) {
    self.scan = scan
    self.projects = projects
    self.zone = zone
    isPlain = Array(repeating: true, count: scan.indices.count)
    byID = PositionTable(capacity: isPlain.count)
    byNumber = PositionTable(capacity: isPlain.count)

    var doubtful: [Int] = []
    for index in scan.indices {
      guard let outline = scan.outline(at: index) else {
        doubtful.append(index)
        continue
      }
      if outline.number == nil || projects.position(of: outline) == nil { doubtful.append(index) }
      let sameID = byID.insert(index, digest: outline.id.digest) { scan.outline(at: $0)?.id == outline.id }
      if let sameID { doubtful += [index, sameID] }
      guard let number = outline.number else { continue }
      let sameNumber = byNumber.insert(index, digest: number.digest) { scan.outline(at: $0)?.number == number }
      if let sameNumber { doubtful += [index, sameNumber] }
    }
    examined = scan.others.map { Snapshot.Entry($0, projects: projects, zone: zone) }
    examine(doubtful)
  }

  /// Whether a file that has an outline has this id.
  func hasOutline(with id: UniqueID) -> Bool { index(of: id) != nil }

  /// The place in the scan of the plain task that has this id.
  func plainIndex(of id: UniqueID) -> Int? { index(of: id).flatMap(ifPlain) }

  /// The place in the scan of the plain task that has this number.
  func plainIndex(of number: Int) -> Int? {
    byNumber.position(of: number.digest) { scan.outline(at: $0)?.number == number }.flatMap(ifPlain)
  }

  func entry(at index: Int) -> Snapshot.Entry {
    var entry = Snapshot.Entry(at: index, of: scan, projects: projects, zone: zone)
    relate(&entry)
    claims.attach(to: &entry.task)
    return entry
  }

  /// The task alone, which is quicker.
  func task(at index: Int) -> TransitTask {
    guard var task = projects.cachedTask(at: index, of: scan, zone: zone) else { return entry(at: index).task }
    if let graph { task.relations = graph.relations(of: task) { scan.parsedFile(at: index).line(of: $0) } }
    claims.attach(to: &task)
    return task
  }

  /// Gives the tasks their claims. Every task must have its id by now.
  mutating func attach(_ known: KnownClaims) {
    claims = known
    for index in examined.indices { known.attach(to: &examined[index].task) }
  }

  /// Works out what follows from the tasks' links. Every task must have its id and its number by now.
  mutating func relateTasks() {
    let someHaveLinks =
      scan.indices.contains { scan.outline(at: $0)?.hasLinks == true } || examined.contains(where: \.task.hasLinks)
    guard someHaveLinks else { return }
    graph = makeGraph()
    examined = examined.parallelMap { [self] entry in
      var entry = entry
      relate(&entry)
      return entry
    }
  }

  func makeGraph() -> TaskGraph {
    let plain = scan.indices.filter { isPlain[$0] }.parallelMap { [scan] index in
      scan.outline(at: index).map {
        TaskGraph.Node(id: $0.id, number: $0.number, status: $0.status, links: scan.links(at: index))
      }
    }
    return TaskGraph(plain.compactMap(\.self) + examined.map { TaskGraph.Node($0.task) })
  }

  private func relate(_ entry: inout Snapshot.Entry) {
    guard let graph else { return }
    entry.task.relations = graph.relations(of: entry.task) { [entry] in entry.file.line(of: $0) }
  }

  /// Adds these files of the scan to the examined ones, unless they are among them.
  mutating func examine(_ indices: [Int]) {
    var added: [Int] = []
    for index in indices where isPlain[index] {
      isPlain[index] = false
      added.append(index)
    }
    examined += added.parallelMap { [self] in entry(at: $0) }
  }

  private func index(of id: UniqueID) -> Int? { byID.position(of: id.digest) { scan.outline(at: $0)?.id == id } }

  private func ifPlain(_ index: Int) -> Int? { isPlain[index] ? index : nil }
}
