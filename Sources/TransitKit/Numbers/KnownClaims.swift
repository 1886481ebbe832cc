import Git
import Platform
import TransitStore

/// This clone's copy of the counter's claims, so that reading numbers needs neither history nor the network.
///
/// It also remembers claims that the chain has lost, so that a deleted or replaced counter reissues no number.
struct KnownClaims {
  /// The commit that `chain` was read from.
  private(set) var tip: ObjectID?
  private(set) var chain: [Claim] = []
  /// Claims of earlier chains and numbers found on branches, which the present chain does not have.
  private(set) var strays: [Claim] = []

  /// A missing or damaged file is an empty one: the counter ref has it all again.
  init(of store: Store) throws {
    var reader = RecordReader(try store.files.read(Self.path(in: store))?[...] ?? [])
    guard var record = try? reader.frame(), let hash = try? record.text(), let chain = try? record.data(),
      let strays = try? record.data()
    else { return }
    tip = ObjectID(hash)
    self.chain = Self.claims(in: chain)
    self.strays = Self.claims(in: strays)
  }

  func write(to store: Store) throws {
    var writer = RecordWriter()
    writer.add(tip?.description ?? "")
    for claims in [chain, strays] { claims.withUnsafeBytes { writer.add(Array($0)) } }
    try store.files.replace(Self.path(in: store), with: writer.framed)
  }

  private static func path(in store: Store) -> FilePath { store.sharedFolder / "claims" }

  /// Claims are stored as they lie in memory, since every command reads them all.
  private static func claims(in bytes: ArraySlice<UInt8>) -> [Claim] {
    let size = MemoryLayout<Claim>.stride
    return bytes.withUnsafeBytes { bytes in
      (0..<bytes.count / size).map { bytes.loadUnaligned(fromByteOffset: $0 * size, as: Claim.self) }
    }
  }

  /// Every claim that can stand. Where they disagree, the chain's does.
  var all: Claims { Claims(strays.isEmpty ? chain : chain + strays) }

  /// Whether the chain lacks a number that is known to be in use, and could record it.
  var hasUnrecordedStrays: Bool { !strays.isEmpty && !Claims(chain).additions(numbering: [], keeping: strays).isEmpty }

  /// Adds those of these claims to the strays whose numbers are new, and are not slips of the keyboard.
  mutating func remember(_ claims: [Claim]) {
    guard !claims.isEmpty else { return }
    var taken = Set((chain + strays).map(\.number))
    strays += all.believable(among: claims).filter { taken.insert($0.number).inserted }
  }

  /// Takes the chain that ends at `new` for the truth. Only commits that were not read before are read.
  mutating func adopt(_ new: ObjectID?, in repository: Repository) throws {
    guard new != tip else { return }
    func commits(excluding old: ObjectID?) throws -> [LogEntry] {
      guard let new else { return [] }
      return try repository.log(["--first-parent", "--reverse", new.description] + (old.map { ["^\($0)"] } ?? []))
    }
    var added = try commits(excluding: tip)
    if let tip, added.first?.parents.first != tip {
      strays = chain + strays
      chain = []
      added = try commits(excluding: nil)
    }
    extend(with: added.flatMap { Claim.all(in: Array($0.message.utf8)) }, to: new)
  }

  mutating func extend(with claims: [Claim], to new: ObjectID?) {
    chain += claims
    tip = new
    guard !strays.isEmpty else { return }
    let taken = Set(chain.map(\.number))
    strays.removeAll { taken.contains($0.number) }
  }
}
