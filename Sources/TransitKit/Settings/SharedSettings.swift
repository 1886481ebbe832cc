import Git
import TransitStore
import UnicodeText

/// The settings in `.transit/config.yml`, which every clone shares.
package struct SharedSettings {
  package typealias Key = TrackerConfig.Key

  let pipeline: WritePipeline
  let repository: Repository

  /// The value in force. Nil if there is none.
  package func value(of key: Key) throws -> String? { try pipeline.store.config().value(of: key) }

  /// Changes a setting, or with nil returns it to its default.
  package func set(_ key: Key, to text: String?) throws {
    try pipeline.store.requireFolder(in: repository)
    try pipeline.store.requireNoPointer()
    try pipeline.perform { try Self.set(key, to: text, in: &$0) }
  }

  /// The same for `init`, which commits nothing.
  func setWithoutCommit(_ key: Key, to text: String) throws {
    try pipeline.performWithoutCommit(as: .user) { try Self.set(key, to: text, in: &$0) }
  }

  private static func set(_ key: Key, to text: String?, in transaction: inout Transaction) throws {
    let value = try text.map { try storedValue(of: $0, for: key, among: transaction.snapshot.projects.all) }
    let file = try transaction.store.read(Layout.config)
    // A file that cannot be read is not written over, and reading it says why.
    if file != nil, file?.bytes == nil { try transaction.store.requireKnownFormat() }
    let new = try TrackerConfig.setting(key, to: value, in: file?.bytes ?? Array(TrackerConfig.template.utf8))
    transaction.add(FileWrite(path: Layout.config, expected: file?.bytes, contents: new), of: nil)
    transaction.summary = "Change the setting \(key.rawValue)"
  }

  private static func storedValue(of text: String, for key: Key, among projects: [Project]) throws -> String {
    switch key {
    case .merge:
      return try TrackerConfig.MergeStyle(typed: text).rawValue
    case .next:
      return try TrackerConfig.NextRule(typed: text).rawValue
    case .close:
      return try TrackerConfig.CloseRule(typed: text).rawValue
    case .defaultProject:
      let project = try projects.find(text)
      try project.requireActive()
      return project.stem
    }
  }
}
