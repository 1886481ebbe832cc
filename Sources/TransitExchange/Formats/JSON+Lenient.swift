import JSONText
import UnicodeText

/// Reads the JSON of other programs, which leave any field out, set it to null, and mix up numbers and strings.
extension JSON {
  /// The value of the first of these keys that is there and is not null.
  func value(_ keys: String...) -> JSON? { keys.lazy.compactMap { self[$0] }.first { !$0.isNull } }

  /// The text of the first of these keys that has any.
  func text(_ keys: String...) -> String? { keys.lazy.compactMap { self[$0]?.plainText }.first { !$0.isEmpty } }

  /// The items under a key. There are none if the key is missing or holds something else.
  func list(_ key: String) -> [JSON] { self[key]?.items ?? [] }

  /// Whether the object has the key, even if its value is null.
  func hasKey(_ key: String) -> Bool { self[key] != nil }

  /// A scalar as it reads, a list of scalars with commas, and anything else as JSON. Nil if it is null or empty.
  var plainText: String? {
    if isNull || pairs?.isEmpty == true || items?.isEmpty == true { return nil }
    if let items, !items.contains(where: \.isCollection) {
      return items.compactMap(\.plainText).joined(separator: ", ")
    }
    return string ?? text
  }

  /// The labels of the items under a key, or the parts of one string with commas between them.
  func words(_ key: String) -> [String] {
    // GraphQL puts a list's items under "nodes".
    if let items = self[key]?.items ?? self[key]?["nodes"]?.items { return items.compactMap(\.label) }
    guard let joined = text(key) else { return [] }
    return joined.split(separator: ",").map(\.trimmed)
  }

  /// A string, or what an object such as a user or a label is called.
  var label: String? { pairs == nil ? plainText : text("login", "name", "title", "fullName", "username") }

  /// A number of comments as an export states it, limited so that a sum of them is neither negative nor too large.
  var commentCount: Int { min(max(integer ?? 0, 0), 1 << 20) }

  private var isCollection: Bool { pairs != nil || items != nil }
}

extension SourceRecord {
  /// Keeps every other key of an object in the metadata.
  mutating func keepRest(of object: JSON, except known: Set<String>) {
    for (key, value) in object.pairs ?? [] where !known.contains(key) { keep(key, value.plainText) }
  }
}
