/// A hash table of positions in some array, which holds the keys.
///
/// Every command looks up each task's id and number, so filling the table must not copy the keys.
package struct PositionTable: Sendable {
  private var slots: [Int32]
  private let shift: UInt64
  /// Random, so that files cannot be made to collide.
  private let factors = (UInt64.random(in: 0 ... .max) | 1, UInt64.random(in: 0 ... .max) | 1)

  /// Two words that tell most keys apart.
  package typealias Digest = (UInt64, UInt64)

  package init(capacity: Int) {
    let bits = Int.bitWidth - (max(4, capacity) * 2).leadingZeroBitCount
    slots = Array(repeating: -1, count: 1 << bits)
    shift = UInt64(64 - bits)
  }

  /// How many positions it can take.
  package var capacity: Int { slots.count / 2 }

  package func position(of digest: Digest, where isKey: (Int) -> Bool) -> Int? {
    let position = slots[slot(of: digest, where: isKey)]
    return position < 0 ? nil : Int(position)
  }

  /// Enters a position, unless its key has one already. Returns that one.
  @discardableResult
  package mutating func insert(_ position: Int, digest: Digest, where isKey: (Int) -> Bool) -> Int? {
    let slot = slot(of: digest, where: isKey)
    guard slots[slot] < 0 else { return Int(slots[slot]) }
    slots[slot] = Int32(position)
    return nil
  }

  private func slot(of digest: Digest, where isKey: (Int) -> Bool) -> Int {
    let sum = digest.0 &* factors.0 &+ digest.1 &* factors.1
    var slot = Int(((sum ^ sum >> 29) &* factors.1) &>> shift)
    while slots[slot] >= 0, !isKey(Int(slots[slot])) { slot = (slot + 1) & (slots.count - 1) }
    return slot
  }
}

extension Int {
  package var digest: PositionTable.Digest { (UInt64(truncatingIfNeeded: self), 0) }
}
