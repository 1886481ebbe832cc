import Git
import Platform
import TransitStore

/// This clone's copy of what the counter has given out, so that reading numbers needs neither history nor the network.
///
/// It also remembers allocations that the chain has lost, so that a deleted or replaced counter reissues no number.
struct KnownAllocations {
  /// The commit that `chain` was read from.
  private(set) var tip: ObjectID?
  private(set) var chain: [Allocation] = []
  /// Allocations of earlier chains and numbers found on branches, which the present chain does not have.
  private(set) var strays: [Allocation] = []

  /// The file's name in the git directory. Every release reads it under this name.
  static let fileName = "claims"
  /// In this layout an allocation is 24 bytes, as it lies in memory: its number, then the two halves of its task's id.
  private static let layoutVersion = 1

  /// Every allocation that this clone knows of. Writes nothing and uses no network.
  ///
  /// - Parameter consultingRef: Whether it is worth a call to git to see if the local ref knows more than the copy.
  static func current(in store: Store, of repository: Repository, consultingRef: Bool) throws -> Allocations {
    var known = try KnownAllocations(of: store)
    if consultingRef || known.tip == nil, let tip = try repository.target(of: Counter.ref) {
      try known.adopt(tip, in: repository.offline)
    }
    return known.all
  }

  /// A missing or damaged file is an empty one: the counter ref has it all again.
  init(of store: Store) throws {
    var reader = RecordReader(try store.files.read(Self.path(in: store))?[...] ?? [])
    guard var record = try? reader.frame(layout: Self.layoutVersion),
      let hash = try? record.text(),
      let chain = try? record.data(),
      let strays = try? record.data()
    else { return }
    tip = ObjectID(hash)
    self.chain = Self.allocations(in: chain)
    self.strays = Self.allocations(in: strays)
  }

  func write(to store: Store) throws {
    var writer = RecordWriter()
    writer.add(tip?.description ?? "")
    writer.add(chain.withUnsafeBytes(Array.init))
    writer.add(strays.withUnsafeBytes(Array.init))
    try store.files.replace(Self.path(in: store), with: writer.framed(layout: Self.layoutVersion))
  }

  /// Every allocation that can stand. Where they disagree, the chain's does.
  var all: Allocations { Allocations(strays.isEmpty ? chain : chain + strays) }

  /// Whether the chain lacks a number that is known to be in use, and could record it.
  var hasUnrecordedStrays: Bool {
    !strays.isEmpty && !Allocations(chain).additions(numbering: [], keeping: strays).isEmpty
  }

  /// Adds to the strays those of these whose numbers are new, and are not slips of the keyboard.
  mutating func remember(_ allocations: [Allocation]) {
    guard !allocations.isEmpty else { return }
    var taken = Set((chain + strays).map(\.number))
    strays += all.believable(among: allocations).filter { taken.insert($0.number).inserted }
  }

  /// Takes the chain that ends at `newTip` for the truth. Only commits that were not read before are read.
  mutating func adopt(_ newTip: ObjectID?, in repository: Repository) throws {
    guard newTip != tip else { return }
    var added = try Self.commits(upTo: newTip, after: tip, in: repository)
    let isAnotherChain = tip != nil && added.first?.parents.first != tip
    if isAnotherChain {
      strays = chain + strays
      chain = []
      added = try Self.commits(upTo: newTip, after: nil, in: repository)
    }
    extend(with: added.flatMap { Allocation.all(in: Array($0.message.utf8)) }, to: newTip)
  }

  mutating func extend(with allocations: [Allocation], to newTip: ObjectID?) {
    chain += allocations
    tip = newTip
    guard !strays.isEmpty else { return }
    let taken = Set(chain.map(\.number))
    strays.removeAll { taken.contains($0.number) }
  }

  /// Oldest first.
  private static func commits(upTo tip: ObjectID?, after known: ObjectID?, in repository: Repository) throws
    -> [LogEntry]
  {
    guard let tip else { return [] }
    var selection = ["--first-parent", "--reverse", tip.description]
    if let known { selection.append("^\(known)") }
    return try repository.log(selection)
  }

  private static func path(in store: Store) -> FilePath { store.sharedFolder.appending(fileName) }

  private static func allocations(in bytes: ArraySlice<UInt8>) -> [Allocation] {
    let size = MemoryLayout<Allocation>.stride
    return bytes.withUnsafeBytes { bytes in
      (0..<bytes.count / size).map { bytes.loadUnaligned(fromByteOffset: $0 * size, as: Allocation.self) }
    }
  }
}
