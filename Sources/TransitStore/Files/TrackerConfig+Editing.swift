import TransitModel
import UnicodeText

extension TrackerConfig {
  /// A setting that `transit config` can read and write.
  package enum Key: String, CaseIterable, Sendable {
    case merge, next, defaultProject

    /// Nil if the text names no key. Case does not count.
    package init?(typed text: String) {
      guard let key = Self.allCases.first(where: { $0.rawValue.lowercased() == text.lowercased() }) else { return nil }
      self = key
    }

    fileprivate var inFile: FieldKey {
      switch self {
      case .merge: .merge
      case .next: .next
      case .defaultProject: .defaultProject
      }
    }
  }

  /// The value in force. Nil if there is none.
  package func value(of key: Key) -> String? {
    switch key {
    case .merge: merge.rawValue
    case .next: next.rawValue
    case .defaultProject: defaultProject
    }
  }

  /// The file with one key set, or with nil removed. Every other line stays as it is.
  package static func setting(_ key: Key, to value: String?, in bytes: [UInt8]) throws(TransitError) -> [UInt8] {
    let original = fenced(bytes)
    var edited = original
    if let value { edited.frontmatter.set(key.inFile, to: .text(value)) } else { edited.frontmatter.remove(key.inFile) }
    var yaml = try edited.verified(against: original, changing: [key.inFile], path: Layout.config).frontmatter.source
    if text(of: bytes).hasPrefix("---") { yaml.removeFirst() }
    let readBack = try TrackerConfig(yaml)
    guard value == nil || readBack.value(of: key) == value else { throw Document.unsafeEdit(of: Layout.config) }
    return bytes.starts(with: Document.utf8Mark) ? Document.utf8Mark + yaml : yaml
  }
}
