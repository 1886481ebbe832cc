/// A hash table of positions in some array, which holds the keys.
///
/// Every command looks up each task's id and number, so filling the table must not copy the keys.
package struct PositionTable: Sendable {
  private var slots: [Int32]
  /// How far a hash is shifted to leave the number of a slot.
  private let shift: UInt64
  /// The hash's odd multipliers. They are random, so that files cannot be made to collide.
  private let factors = (first: UInt64.random(in: 0 ... .max) | 1, second: UInt64.random(in: 0 ... .max) | 1)

  /// Two words that tell most keys apart.
  package typealias Digest = (UInt64, UInt64)

  private static let emptySlot: Int32 = -1

  package init(capacity: Int) {
    // The number of slots is a power of two, and at least half of them stay empty so that searches are short.
    let slotsNeeded = max(4, capacity) * 2
    let bitsPerSlotNumber = Int.bitWidth - slotsNeeded.leadingZeroBitCount
    slots = Array(repeating: Self.emptySlot, count: 1 << bitsPerSlotNumber)
    shift = UInt64(UInt64.bitWidth - bitsPerSlotNumber)
  }

  /// How many positions the table can take.
  package var capacity: Int { slots.count / 2 }

  /// Finds the position of a key. `isKey` says whether the key at a position is the one that is sought.
  package func position(of digest: Digest, where isKey: (Int) -> Bool) -> Int? {
    let position = slots[slot(of: digest, where: isKey)]
    return position == Self.emptySlot ? nil : Int(position)
  }

  /// Enters a position. If its key has one already, the table keeps that one and returns it.
  @discardableResult
  package mutating func insert(_ position: Int, digest: Digest, where isKey: (Int) -> Bool) -> Int? {
    let slot = slot(of: digest, where: isKey)
    guard slots[slot] == Self.emptySlot else { return Int(slots[slot]) }
    slots[slot] = Int32(position)
    return nil
  }

  /// Finds the slot that holds a key, or else the empty one where it belongs.
  private func slot(of digest: Digest, where isKey: (Int) -> Bool) -> Int {
    let sum = digest.0 &* factors.first &+ digest.1 &* factors.second
    let hash = (sum ^ sum >> 29) &* factors.second
    // The top bits of a product are the best mixed.
    var slot = Int(hash &>> shift)
    let wrapAround = slots.count - 1
    while slots[slot] != Self.emptySlot, !isKey(Int(slots[slot])) { slot = (slot + 1) & wrapAround }
    return slot
  }
}

extension Int {
  package var digest: PositionTable.Digest { (UInt64(truncatingIfNeeded: self), 0) }
}
