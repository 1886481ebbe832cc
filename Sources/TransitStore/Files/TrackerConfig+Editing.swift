import TransitModel
import UnicodeText

extension TrackerConfig {
  /// A setting that `transit config` can read and write.
  package enum Key: String, CaseIterable, Sendable {
    case merge, next, close, defaultProject

    /// Nil if the text names no key. Case does not count.
    package init?(typed text: String) {
      guard let key = Self.allCases.first(where: { $0.rawValue.lowercased() == text.lowercased() }) else { return nil }
      self = key
    }

    fileprivate var inFile: FieldKey {
      switch self {
      case .merge: .merge
      case .next: .next
      case .close: .close
      case .defaultProject: .defaultProject
      }
    }
  }

  /// The value in force. Nil if there is none.
  package func value(of key: Key) -> String? {
    switch key {
    case .merge: merge.rawValue
    case .next: next.rawValue
    case .close: close.rawValue
    case .defaultProject: defaultProject
    }
  }

  /// The file with one key set, or with nil removed. Every other line stays as it is.
  package static func setting(_ key: Key, to value: String?, in bytes: [UInt8]) throws(TransitError) -> [UInt8] {
    try setting(key.inFile, to: value, in: bytes) { $0.value(of: key) }
  }

  /// The file of a tracker that has left a branch of its own at this commit.
  package static func noting(_ movedFrom: String?, in bytes: [UInt8]) throws(TransitError) -> [UInt8] {
    try setting(.movedFrom, to: movedFrom, in: bytes, readBy: \.movedFrom)
  }

  /// The file that stays on the code's branches when the tracker is on a branch of its own.
  package static func pointer(to branch: String) throws(TransitError) -> [UInt8] {
    let start = """
      # The tasks are on a branch of their own. `transit init` sets up each clone to use it.
      format: \(pointerFormat)

      """
    return try setting(.branch, to: branch, in: Array(start.utf8), readBy: \.branch)
  }

  private static func setting(
    _ key: FieldKey, to value: String?, in bytes: [UInt8], readBy read: (TrackerConfig) -> String?
  ) throws(TransitError) -> [UInt8] {
    let original = fenced(bytes)
    var edited = original
    if let value { edited.frontmatter.set(key, to: .text(value)) } else { edited.frontmatter.remove(key) }
    var yaml = try edited.verified(against: original, changing: [key], path: Layout.config).frontmatter.source
    if text(of: bytes).hasPrefix("---") { yaml.removeFirst() }
    let readBack = try TrackerConfig(yaml)
    guard value == nil || read(readBack) == value else { throw Document.unsafeEdit(of: Layout.config) }
    return bytes.starts(with: Document.utf8Mark) ? Document.utf8Mark + yaml : yaml
  }
}
