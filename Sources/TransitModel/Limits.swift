/// The sizes past which a file or a request is refused.
package enum Limits {
  package static let fileBytes = 4 << 20
  package static let frontmatterBytes = 64 << 10
  package static let requestBytes = 8 << 20
  package static let importBytes = 512 << 20
  /// One string, line or row of an import. A task's file cannot hold half as much.
  package static let importedValueBytes = 8 << 20
  /// The projects that one import's tasks may name. A backup is not held to it.
  package static let importedProjects = 1000
  /// The different words of a search, and the checklist items that one request names by a part of their text.
  package static let searchTerms = 1000
  /// The tasks that one request adds together.
  package static let tasksInBatch = 1000
  package static let nesting = 64
  package static let nameCharacters = 1000
}
