import UnicodeText

/// A value is written on one line. Control characters are escaped, so it is safe to show on a terminal.
extension JSON {
  /// The value as text, with a space after each comma and colon.
  package var text: String { written(spaced: true) }

  /// The value as text, with no spaces between its parts.
  package var compactText: String { written(spaced: false) }

  private func written(spaced: Bool) -> String {
    var writer = JSONWriter(isSpaced: spaced)
    writer.write(self)
    return String(decoding: writer.bytes, as: UTF8.self)
  }
}

private struct JSONWriter {
  private let isSpaced: Bool
  private(set) var bytes: [UInt8] = []

  init(isSpaced: Bool) {
    self.isSpaced = isSpaced
    bytes.reserveCapacity(1000)
  }

  mutating func write(_ json: JSON) {
    switch json {
    case .null: bytes.append(text: "null")
    case .bool(let value): bytes.append(text: String(value))
    case .number(let value): bytes.append(text: String(value))
    case .decimal(let text): bytes.append(text: text)
    case .string(let value): write(string: value)
    case .array(let items): write(array: items)
    case .object(let pairs): write(object: pairs)
    }
  }

  private mutating func write(array items: [JSON]) {
    write(mark: "[")
    for index in items.indices {
      if index > 0 { write(separator: ",") }
      write(items[index])
    }
    write(mark: "]")
  }

  private mutating func write(object pairs: [(key: String, value: JSON)]) {
    write(mark: "{")
    for index in pairs.indices {
      if index > 0 { write(separator: ",") }
      write(string: pairs[index].key)
      write(separator: ":")
      write(pairs[index].value)
    }
    write(mark: "}")
  }

  private mutating func write(string: String) {
    write(mark: "\"")
    let needsNoEscapes = string.allBytes { $0.isPrintableASCII && $0 != .quote && $0 != .backslash }
    if needsNoEscapes {
      bytes.append(text: string)
    } else {
      for scalar in string.unicodeScalars { write(escaping: scalar) }
    }
    write(mark: "\"")
  }

  private mutating func write(escaping scalar: Unicode.Scalar) {
    switch scalar {
    case "\"": bytes.append(text: "\\\"")
    case "\\": bytes.append(text: "\\\\")
    case "\n": bytes.append(text: "\\n")
    case "\t": bytes.append(text: "\\t")
    case _ where scalar.isUnprintable: bytes.append(text: "\\u" + Int(scalar.value).padded(to: 4, radix: 16))
    default: UTF8.encode(scalar) { bytes.append($0) }
    }
  }

  private mutating func write(mark: Unicode.Scalar) { bytes.append(UInt8(ascii: mark)) }

  private mutating func write(separator: Unicode.Scalar) {
    write(mark: separator)
    if isSpaced { bytes.append(.space) }
  }
}
