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
    guard text.count == 36 else { return nil }
    var (high, low, isValid): (UInt64, UInt64, Bool) = (0, 0, true)
    for position in 0..<36 {
      let byte = text[position]
      if Self.isDash(at: position) {
        guard byte == UInt8(ascii: "-") else { return nil }
        continue
      }
      // A test of bits, because the processor cannot predict a branch on a random digit.
      isValid = isValid && (Self.hexDigits >> UInt64(byte &- 0x30)) & 1 == 1
      let digit = UInt64(byte & 15) &+ 9 &* UInt64(byte >> 6)
      if position < 18 { high = high << 4 | digit } else { low = low << 4 | digit }
    }
    guard isValid else { return nil }
    (self.high, self.low) = (high, low)
  }

  private init(high: UInt64, low: UInt64, version: UInt64) {
    self.high = high & ~0xF000 | version << 12
    self.low = low & (.max >> 2) | 1 << 63
  }

  package static func random() -> UniqueID {
    UniqueID(high: .random(in: 0 ... .max), low: .random(in: 0 ... .max), version: 4)
  }

  /// The id of the project whose file has this stem.
  package static func project(stem: String) -> UniqueID { derived(from: ["project", stem]) }

  /// The id of a task whose file holds none. `path` is from the root of the repository.
  package static func task(path: String, name: String) -> UniqueID { derived(from: ["task", path, name]) }

  /// The id of the task that a copy of this task's file at `path` is.
  package func copy(at path: String) -> UniqueID { Self.derived(from: ["copy", description, path]) }

  /// The id of the task that has this identity in another tracker.
  package static func imported(_ identity: String) -> UniqueID { derived(from: ["import", identity]) }

  /// The id of something that belongs to this one and is told apart by `parts`, such as an imported comment.
  package func derivative(_ parts: [String]) -> UniqueID { Self.derived(from: ["part", description] + parts) }

  /// A version 5 UUID in the URL namespace. Clones must agree on these, so the recipe is part of the file format.
  private static func derived(from parts: [String]) -> UniqueID {
    let namespace: [UInt8] = [
      0x6B, 0xA7, 0xB8, 0x11, 0x9D, 0xAD, 0x11, 0xD1, 0x80, 0xB4, 0x00, 0xC0, 0x4F, 0xD4, 0x30, 0xC8,
    ]
    let digest = SHA1.digest(namespace + (["transit"] + parts).joined(separator: ":").composed.utf8)
    let word = { (start: Int) in digest[start..<start + 8].reduce(UInt64(0)) { $0 << 8 | UInt64($1) } }
    return UniqueID(high: word(0), low: word(8), version: 5)
  }

  public var description: String {
    String(unsafeUninitializedCapacity: 36) { buffer in
      var (high, low) = (high, low)
      for position in 0..<36 {
        if Self.isDash(at: position) {
          buffer[position] = UInt8(ascii: "-")
          continue
        }
        let digit = UInt8(high >> 60)
        buffer[position] = digit < 10 ? UInt8(ascii: "0") + digit : UInt8(ascii: "a") + digit - 10
        (high, low) = (high << 4 | low >> 60, low << 4)
      }
      return 36
    }
  }

  /// The first 8 characters, which name a task that has no number yet.
  package var short: String { String(description.prefix(8)) }

  /// The number that `short` spells.
  package var firstWord: UInt32 { UInt32(high >> 32) }

  package var digest: PositionTable.Digest { (high, low) }

  /// A stable choice among `count` things.
  package func choice(among count: Int) -> Int { Int(low % UInt64(count)) }

  /// Whether `text` has the shape of the first 8 or more characters of a UUID.
  package static func isPrefix(_ text: some StringProtocol) -> Bool {
    (8...36).contains(text.utf8.count)
      && text.utf8.enumerated().allSatisfy { isDash(at: $0) ? $1 == UInt8(ascii: "-") : $1.hexValue != nil }
  }

  public static func < (left: UniqueID, right: UniqueID) -> Bool { (left.high, left.low) < (right.high, right.low) }

  /// A bit for each hex digit, counted from "0".
  private static var hexDigits: UInt64 { 0x007E_0000_007E_03FF }

  private static func isDash(at position: Int) -> Bool {
    position == 8 || position == 13 || position == 18 || position == 23
  }
}

extension UInt8 {
  var hexValue: UInt8? {
    switch self {
    case 0x30...0x39: self - 0x30
    case 0x41...0x46, 0x61...0x66: (self | 0x20) - 0x57
    default: nil
    }
  }
}
