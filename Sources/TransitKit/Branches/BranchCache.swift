import Git
import Platform
import TransitStore

/// The records of branches that a work tree has read before. Each holds for as long as its tip and its fork points do.
///
/// The file is an index in one frame, and then the contents of each branch in a frame of their own.
struct BranchCache {
  /// The commits that branches are measured from: HEAD, and the default branch here and on the remote.
  typealias Bases = [ObjectID?]

  private(set) var records: [BranchRecord.Key: BranchRecord] = [:]
  private var storedBases: Bases = []
  private var storedCount = 0
  private var hasNewRecords = false
  private let bases: Bases
  private let store: Store
  /// Deepening a shallow clone gives the same commits other histories.
  private let shallowCommits: String

  static let layoutVersion = 1
  private static let fileName = "branch-cache"

  init(measuredFrom bases: Bases, in store: Store, of repository: Repository) throws {
    self.bases = bases
    self.store = store
    shallowCommits = try store.files.readText(repository.commonDirectory / "shallow") ?? ""
    // A new work tree starts from the main one's. A file that is damaged is simply made again.
    for folder in [store.localFolder, store.sharedFolder] where records.isEmpty {
      if (try? load(folder.appending(Self.fileName))) == nil { records = [:] }
    }
    storedCount = records.count
    try dropRecordsThatNoLongerHold(in: repository)
  }

  static func discard(in store: Store) throws {
    for folder in [store.localFolder, store.sharedFolder] { try store.files.remove(folder.appending(fileName)) }
  }

  mutating func add(_ new: [BranchRecord]) {
    for record in new { records[record.key] = record }
    if !new.isEmpty { hasNewRecords = true }
  }

  /// Stores the records of these branches, unless the file has just those already.
  func save(keeping keys: Set<BranchRecord.Key>) {
    guard hasNewRecords || storedBases != bases || storedCount != keys.count else { return }
    var writer = RecordWriter()
    writer.add(shallowCommits)
    writer.add(Int64(bases.count))
    for base in bases { writer.add(base?.description ?? "") }
    var contents: [UInt8] = []
    for record in keys.compactMap({ records[$0] }) {
      let framed = record.framedContents()
      writer.add(Int64(framed.count))
      record.write(to: &writer)
      contents += framed
    }
    store.files.saveCache(at: store.localFolder.appending(Self.fileName)) { write in
      try writer.framed(layout: Self.layoutVersion).withUnsafeBytes(write)
      try contents.withUnsafeBytes(write)
    }
  }

  private mutating func load(_ path: FilePath) throws {
    guard let memory = Memory(mapping: path), var end = RecordReader.lengthOfFrame(in: memory.bytes) else { return }
    var file = RecordReader(ArraySlice(UnsafeRawBufferPointer(rebasing: memory.bytes[..<end])))
    var reader = try file.frame(layout: Self.layoutVersion)
    guard try reader.text() == shallowCommits, try reader.number() == bases.count else { return }
    storedBases = try bases.map { _ in ObjectID(try reader.text()) }
    while !reader.rest.isEmpty {
      let length = Int(try reader.number())
      guard (0...memory.bytes.count - end).contains(length) else { throw RecordReader.Damaged() }
      let range = end..<end + length
      end += length
      let record = try BranchRecord(from: &reader) { Array(UnsafeRawBufferPointer(rebasing: memory.bytes[range])) }
      records[record.key] = record
    }
  }

  private mutating func dropRecordsThatNoLongerHold(in repository: Repository) throws {
    guard !records.isEmpty, storedBases != bases else { return }
    var lost: Set<ArraySlice<UInt8>> = []
    var gained: Set<ArraySlice<UInt8>> = []
    // HEAD and the default branch mostly move together.
    let moves = Set(zip(storedBases, bases).filter { $0 != $1 }.map { [$0, $1] })
    for move in moves {
      guard let old = move[0], let new = move[1], let movement = try repository.movement(from: old, to: new) else {
        records = [:]
        return
      }
      lost.formUnion(movement.lost.map { ArraySlice($0.description.utf8) })
      gained.formUnion(movement.gained.map { ArraySlice($0.description.utf8) })
    }
    records = records.filter { $0.value.survives(losing: lost, gaining: gained) }
  }
}
