import UnicodeText

/// A value is written on one line. Control characters are escaped, so it is safe to show on a terminal.
extension JSON {
  /// With a space after each comma and colon.
  package var text: String { written(spaced: true) }

  package var compactText: String { written(spaced: false) }

  private func written(spaced: Bool) -> String {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(512)
    write(to: &bytes, spaced: spaced)
    return String(decoding: bytes, as: UTF8.self)
  }

  private func write(to bytes: inout [UInt8], spaced: Bool) {
    func put(_ mark: Unicode.Scalar, _ bytes: inout [UInt8]) {
      bytes.append(UInt8(ascii: mark))
      if spaced, mark == "," || mark == ":" { bytes.append(0x20) }
    }
    switch self {
    case .null: bytes.append(text: "null")
    case .bool(let value): bytes.append(text: String(value))
    case .number(let value): bytes.append(text: String(value))
    case .decimal(let text): bytes.append(text: text)
    case .string(let value): Self.write(value, to: &bytes)
    case .array(let items):
      put("[", &bytes)
      for index in items.indices {
        if index > 0 { put(",", &bytes) }
        items[index].write(to: &bytes, spaced: spaced)
      }
      put("]", &bytes)
    case .object(let pairs):
      put("{", &bytes)
      for index in pairs.indices {
        if index > 0 { put(",", &bytes) }
        Self.write(pairs[index].key, to: &bytes)
        put(":", &bytes)
        pairs[index].value.write(to: &bytes, spaced: spaced)
      }
      put("}", &bytes)
    }
  }

  private static func write(_ string: String, to bytes: inout [UInt8]) {
    bytes.append(0x22)
    if string.allBytes({ $0 &- 0x20 < 0x5F && $0 != 0x22 && $0 != 0x5C }) {
      bytes.append(text: string)
    } else {
      for scalar in string.unicodeScalars {
        switch scalar {
        case "\"": bytes.append(text: "\\\"")
        case "\\": bytes.append(text: "\\\\")
        case "\n": bytes.append(text: "\\n")
        case "\t": bytes.append(text: "\\t")
        case _ where scalar.isUnprintable: bytes.append(text: "\\u" + Int(scalar.value).padded(to: 4, radix: 16))
        default: UTF8.encode(scalar) { bytes.append($0) }
        }
      }
    }
    bytes.append(0x22)
  }
}
