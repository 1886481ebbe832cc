import Git
import Platform
import TransitStore

extension Store {
  /// The tracker's files in a repository's work tree.
  init(of repository: Repository, files: FileSystem) {
    self.init(
      root: repository.root, gitDirectory: repository.gitDirectory, commonDirectory: repository.commonDirectory,
      files: files.with(repository.sharing))
  }

  /// Throws if the work tree has no `.transit/`, and says how to get one.
  func requireFolder(in repository: Repository) throws {
    guard try !exists() else { return }
    if repository.isSparse, try repository.resolve("HEAD:\(Layout.root)") != nil {
      throw TransitError(
        .noTracker, "This sparse checkout leaves out \(Layout.root)/.", fix: "Run `transit init` to check it out.")
    }
    throw TransitError(
      .noTracker, "There is no tracker in \(repository.root).",
      fix: "Start one with `transit init --project NAME`, or use another repository's with `transit link PATH`.")
  }
}
