import UnicodeText

/// The hash of a git object, SHA-1 or SHA-256.
package struct ObjectID: Hashable, Sendable, CustomStringConvertible {
  private static let sha1Digits = 40
  private static let sha256Digits = 64

  /// The hash in lower-case hexadecimal.
  package let description: String

  /// Nil unless `hex` is a whole hash. All zeros, git's way of saying "none", is nil too.
  package init?(_ hex: some StringProtocol) {
    var text = String(hex)
    guard let id = text.withUTF8({ ObjectID(digits: UnsafeRawBufferPointer($0)) }) else { return nil }
    self = id
  }

  /// Reads the digits of a hash from git's output.
  package init?(hex bytes: ArraySlice<UInt8>) {
    guard let id = bytes.withUnsafeBytes(ObjectID.init(digits:)) else { return nil }
    self = id
  }

  private init?(digits: UnsafeRawBufferPointer) {
    guard digits.count == Self.sha1Digits || digits.count == Self.sha256Digits else { return nil }
    guard digits.allSatisfy(\.isASCIIHexDigit), digits.contains(where: { $0 != UInt8(ascii: "0") }) else { return nil }
    description = String(unsafeUninitializedCapacity: digits.count) { buffer in
      for index in digits.indices { buffer[index] = digits[index].asciiLowercased }
      return digits.count
    }
  }

  /// Reads a hash in its binary form.
  init?(raw: some Sequence<UInt8>) {
    self.init(raw.map { Int($0).padded(to: 2, radix: 16) }.joined())
  }

  package var short: String { String(description.prefix(7)) }

  /// The hash in its binary form, as a tree holds it.
  var raw: [UInt8] {
    let digits = description.compactMap(\.hexDigitValue)
    return stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] * 16 + digits[$0 + 1]) }
  }
}
