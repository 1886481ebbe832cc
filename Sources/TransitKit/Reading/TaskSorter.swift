import Platform
import TransitStore

/// Parts the plain tasks of a scan from those that have to be examined, as a snapshot is being made.
struct TaskSorter: Sendable {
  let scan: TaskScan
  let projects: ProjectSet
  let zone: Zone
  /// The tasks to examine, by path.
  var entries: [Snapshot.Entry] = []
  /// For each file of the scan.
  private(set) var isPlain: [Bool]
  /// Of the files that have an outline, the first with each id and with each number.
  private var byID: PositionTable
  private var byNumber: PositionTable

  /// Sets aside each file that is incomplete or faulty, or that shares its id or number with one that is neither.
  init(_ scan: TaskScan, projects: ProjectSet, zone: Zone) {
    (self.scan, self.projects, self.zone) = (scan, projects, zone)
    isPlain = Array(repeating: true, count: scan.indices.count)
    (byID, byNumber) = (PositionTable(capacity: isPlain.count), PositionTable(capacity: isPlain.count))
    var doubtful: [Int] = []
    for index in scan.indices {
      guard let outline = scan.outline(at: index) else {
        doubtful.append(index)
        continue
      }
      if outline.number == nil || projects.position(of: outline) == nil { doubtful.append(index) }
      if let other = byID.insert(index, digest: outline.id.digest, where: { scan.outline(at: $0)?.id == outline.id }) {
        doubtful += [index, other]
      }
      if let number = outline.number,
        let other = byNumber.insert(index, digest: number.digest, where: { scan.outline(at: $0)?.number == number })
      {
        doubtful += [index, other]
      }
    }
    entries = scan.others.map { Snapshot.Entry($0, projects: projects, zone: zone) }
    examine(doubtful)
  }

  /// Whether a file that is whole has this id.
  func hasOutline(with id: UniqueID) -> Bool { index(of: id) != nil }

  func plainIndex(of id: UniqueID) -> Int? { index(of: id).flatMap { isPlain[$0] ? $0 : nil } }

  func plainIndex(of number: Int) -> Int? {
    byNumber.position(of: number.digest) { scan.outline(at: $0)?.number == number }.flatMap { isPlain[$0] ? $0 : nil }
  }

  func entry(at index: Int) -> Snapshot.Entry { Snapshot.Entry(at: index, of: scan, projects: projects, zone: zone) }

  /// Adds these files of the scan to `entries`, unless they are there.
  mutating func examine(_ indices: [Int]) {
    let added = indices.filter { exchange(&isPlain[$0], with: false) }
    entries += added.parallelMap { [self] in entry(at: $0) }
    entries = entries.indices.sorted { FilePath(entries[$0].task.path) < FilePath(entries[$1].task.path) }.map {
      entries[$0]
    }
  }

  private func index(of id: UniqueID) -> Int? { byID.position(of: id.digest) { scan.outline(at: $0)?.id == id } }
}
