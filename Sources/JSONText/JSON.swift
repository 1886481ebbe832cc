/// A JSON value whose objects keep their keys in order.
package enum JSON: Sendable {
  case null
  case bool(Bool)
  case number(Int)
  /// A number that is not an `Int`, as it was written.
  case decimal(String)
  case string(String)
  case array([JSON])
  case object([(key: String, value: JSON)])

  package init(_ text: String?) { self = text.map(JSON.string) ?? .null }

  package init(_ number: Int?) { self = number.map(JSON.number) ?? .null }

  package init(_ texts: [String]) { self = .array(texts.map(JSON.string)) }

  /// An object with its keys in sorted order.
  package init(_ texts: [String: String]) {
    let sorted = texts.sorted(by: <)
    self = .object(sorted.map { key, text in (key, .string(text)) })
  }

  /// An object with more keys after its own.
  package func adding(_ more: JSON) -> JSON {
    guard case .object(let own) = self, case .object(let others) = more else { return self }
    return .object(own + others)
  }

  /// The value of a key, and the last one if the key is repeated. Nil if this is not an object, or lacks the key.
  package subscript(key: String) -> JSON? {
    // The lengths come first, because they rule most keys out without a look at their characters.
    pairs?.last { $0.key.utf8.count == key.utf8.count && $0.key == key }?.value
  }

  package var isNull: Bool { if case .null = self { true } else { false } }
  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var items: [JSON]? { if case .array(let value) = self { value } else { nil } }
  package var pairs: [(key: String, value: JSON)]? { if case .object(let value) = self { value } else { nil } }

  package var double: Double? {
    switch self {
    case .number(let value): Double(value)
    case .decimal(let text): Double(text)
    default: nil
    }
  }

  /// The value as a whole number. `42.0` is one too.
  package var integer: Int? {
    if case .number(let value) = self { return value }
    guard let double else { return nil }
    return Int(exactly: double)
  }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringLiteral,
  ExpressibleByBooleanLiteral
{
  package init(dictionaryLiteral pairs: (String, JSON)...) { self = .object(pairs) }
  package init(arrayLiteral items: JSON...) { self = .array(items) }
  package init(stringLiteral text: String) { self = .string(text) }
  package init(booleanLiteral value: Bool) { self = .bool(value) }
}
