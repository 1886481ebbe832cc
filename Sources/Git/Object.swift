/// The hash of a git object, SHA-1 or SHA-256.
package struct ObjectID: Hashable, Sendable, CustomStringConvertible {
  package let description: String

  /// Nil unless `hex` is a whole hash. All zeros, git's way of saying "none", is nil too.
  package init?(_ hex: some StringProtocol) {
    let digits = hex.utf8
    guard digits.count == 40 || digits.count == 64, digits.allSatisfy({ $0 &- 0x30 < 10 || ($0 | 0x20) &- 0x61 < 6 }),
      digits.contains(where: { $0 != 0x30 })
    else { return nil }
    description = hex.lowercased()
  }

  init?(raw: some Sequence<UInt8>) {
    self.init(raw.map { String($0 >> 4, radix: 16) + String($0 & 15, radix: 16) }.joined())
  }

  package var short: String { String(description.prefix(7)) }

  var raw: [UInt8] {
    let digits = description.compactMap(\.hexDigitValue)
    return stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) }
  }
}

/// A git object as it is stored.
package struct Object: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case commit, tree, blob, tag
  }

  package let kind: Kind
  package let bytes: [UInt8]

  package init(_ kind: Kind, _ bytes: [UInt8]) {
    self.kind = kind
    self.bytes = bytes
  }
}
