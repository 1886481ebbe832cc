import Git
import TestSupport
import Testing

extension Folder {
  /// The repository that this folder is in, which must exist.
  func openRepository() throws -> Repository {
    try #require(try Repository.enclosing(path, environment: environment))
  }
}
