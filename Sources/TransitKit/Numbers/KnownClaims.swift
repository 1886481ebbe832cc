import Git
import Platform

/// This clone's copy of the counter's claims, so that reading numbers needs neither history nor the network.
///
/// It also remembers claims that the chain has lost, so that a deleted or replaced counter reissues no number.
struct KnownClaims {
  /// The commit that `chain` was read from.
  private(set) var tip: ObjectID?
  private(set) var chain: [Claim] = []
  /// Claims of earlier chains, whose numbers the present one does not have.
  private(set) var strays: [Claim] = []

  private static let divider = "not in the chain\n"

  /// A missing or damaged file is an empty one: the counter ref has it all again.
  init(readingFrom path: FilePath, files: FileSystem) throws {
    guard let bytes = try files.read(path) else { return }
    let firstLine = bytes.prefix { $0 != 0x0A }
    let words = String(decoding: firstLine, as: UTF8.self).split(separator: " ")
    let divide = bytes.lastIndex(of: UInt8(ascii: "n")) ?? bytes.count
    chain = Claim.all(in: bytes[firstLine.endIndex..<max(firstLine.endIndex, divide)])
    strays = Claim.all(in: bytes[divide...])
    tip = words.count == 2 && Int(words[1]) == chain.count ? ObjectID(words[0]) : nil
    if tip == nil { (chain, strays) = ([], chain + strays) }
  }

  func write(to path: FilePath, files: FileSystem) throws {
    let lines = { (claims: [Claim]) in claims.map { "\($0)\n" }.joined() }
    let text = "\(tip?.description ?? "-") \(chain.count)\n" + lines(chain) + Self.divider + lines(strays)
    try files.replace(path, with: Array(text.utf8))
  }

  /// Every claim that can stand. Where they disagree, the chain's does.
  var all: Claims { Claims(chain + strays) }

  /// Takes the chain that ends at `new` for the truth. Only commits that were not read before are read.
  mutating func adopt(_ new: ObjectID?, in repository: Repository) throws {
    guard new != tip else { return }
    func commits(excluding old: ObjectID?) throws -> [LogEntry] {
      guard let new else { return [] }
      return try repository.log(["--first-parent", "--reverse", new.description] + (old.map { ["^\($0)"] } ?? []))
    }
    var added = try commits(excluding: tip)
    if let tip, added.first?.parents.first != tip {
      (chain, strays) = ([], chain + strays)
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
