import UnicodeText

/// The UUID of a task or a project.
public struct UniqueID: Hashable, Comparable, Sendable, BitwiseCopyable, LosslessStringConvertible {
  private let high: UInt64
  private let low: UInt64

  /// Reads the usual form, `3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41`, in either case.
  public init?(_ text: String) {
    var text = text
    guard let id = text.withUTF8({ UniqueID(utf8: UnsafeRawBufferPointer($0)) }) else { return nil }
    self = id
  }

  package init?(utf8 text: UnsafeRawBufferPointer) {
    guard text.count == Self.textLength else { return nil }
    var high: UInt64 = 0
    var low: UInt64 = 0
    var isValid = true
    for position in 0..<Self.textLength {
      let byte = text[position]
      if Self.isDash(at: position) {
        guard byte == UInt8(ascii: "-") else { return nil }
        continue
      }
      isValid = isValid && byte.isHexDigit
      if position < Self.textLength / 2 {
        high = high << 4 | byte.hexDigitValue
      } else {
        low = low << 4 | byte.hexDigitValue
      }
    }
    guard isValid else { return nil }
    self.high = high
    self.low = low
  }

  /// Sets the bits in which a UUID names its version and its variant.
  private init(high: UInt64, low: UInt64, version: UInt64) {
    let versionBits: UInt64 = 0b1111 << 12
    let variantBits: UInt64 = 0b11 << 62
    let standardVariant: UInt64 = 0b10 << 62
    self.high = (high & ~versionBits) | (version << 12)
    self.low = (low & ~variantBits) | standardVariant
  }

  package static func random() -> UniqueID {
    UniqueID(high: .random(in: 0 ... .max), low: .random(in: 0 ... .max), version: 4)
  }

  /// The id of the project whose file has this stem.
  package static func project(stem: String) -> UniqueID { derived(from: ["project", stem]) }

  /// What stands for the milestone with this stem in the journal. Its file holds no id.
  package static func milestone(stem: String) -> UniqueID { derived(from: ["milestone", stem]) }

  /// The id of a task whose file holds none. `path` is from the root of the repository.
  package static func task(path: String, name: String) -> UniqueID { derived(from: ["task", path, name]) }

  /// The id of a copy of this task's file at `path`, which counts as a task of its own.
  package func copy(at path: String) -> UniqueID { Self.derived(from: ["copy", description, path]) }

  /// The id of the task that has this identity in another tracker.
  package static func imported(_ identity: String) -> UniqueID { derived(from: ["import", identity]) }

  /// The id of something that belongs to this one and is told apart by `parts`, such as an imported comment.
  package func derivative(_ parts: [String]) -> UniqueID { Self.derived(from: ["part", description] + parts) }

  /// A version 5 UUID in the URL namespace. Clones must agree on these, so the recipe is part of the file format.
  private static func derived(from parts: [String]) -> UniqueID {
    let urlNamespace: [UInt8] = [
      0x6B, 0xA7, 0xB8, 0x11, 0x9D, 0xAD, 0x11, 0xD1, 0x80, 0xB4, 0x00, 0xC0, 0x4F, 0xD4, 0x30, 0xC8,
    ]
    let name = (["transit"] + parts).joined(separator: ":").composed
    let digest = SHA1.digest(urlNamespace + name.utf8)
    return UniqueID(
      high: UInt64(bigEndianBytes: digest[0..<8]), low: UInt64(bigEndianBytes: digest[8..<16]), version: 5)
  }

  public var description: String {
    String(unsafeUninitializedCapacity: Self.textLength) { buffer in
      var high = high
      var low = low
      for position in 0..<Self.textLength {
        if Self.isDash(at: position) {
          buffer[position] = UInt8(ascii: "-")
          continue
        }
        // Write the top four bits, then move all 128 up by four.
        buffer[position] = UInt8(hexDigitFor: UInt8(high >> 60))
        high = high << 4 | low >> 60
        low <<= 4
      }
      return Self.textLength
    }
  }

  /// The first 8 characters, which name a task that has no number yet.
  package var short: String { String(description.prefix(8)) }

  /// The number that `short` spells.
  package var firstWord: UInt32 { UInt32(high >> 32) }

  package var digest: PositionTable.Digest { (high, low) }

  /// Picks an index below `count`. The same id always picks the same one.
  package func choice(among count: Int) -> Int { Int(low % UInt64(count)) }

  /// Whether `text` has the shape of the first 8 or more characters of a UUID.
  package static func isPrefix(_ text: some StringProtocol) -> Bool {
    guard (8...textLength).contains(text.utf8.count) else { return false }
    return text.utf8.enumerated().allSatisfy { position, byte in
      isDash(at: position) ? byte == UInt8(ascii: "-") : byte.isHexDigit
    }
  }

  public static func < (left: UniqueID, right: UniqueID) -> Bool { (left.high, left.low) < (right.high, right.low) }

  private static let textLength = 36

  private static func isDash(at position: Int) -> Bool {
    position == 8 || position == 13 || position == 18 || position == 23
  }
}
