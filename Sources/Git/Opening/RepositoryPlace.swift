import Platform

/// Where git would find the repository of a folder, in the plain case and for the user who owns it.
struct RepositoryPlace {
  let root: FilePath
  let gitDirectory: FilePath

  private static let redirectingVariables = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"]

  /// Nil in every other case, which is left to git.
  init?(enclosing directory: FilePath, environment: Environment) {
    guard Self.redirectingVariables.allSatisfy({ environment[$0] == nil }) else { return nil }
    let files = FileSystem()
    var folder = directory
    do {
      while try !files.exists(folder / ".git") {
        // The folder may be a git directory itself.
        guard try !files.exists(folder / "HEAD"), folder != folder.parent else { return nil }
        folder = folder.parent
      }
      let entry = folder / ".git"
      guard let gitDirectory = try Self.gitDirectory(behind: entry, files: files) else { return nil }
      // These are the three that git's own check of ownership looks at.
      guard try [folder, entry, gitDirectory].allSatisfy({ try files.status(of: $0)?.belongsToUser == true }) else {
        return nil
      }
      root = folder
      self.gitDirectory = gitDirectory
    } catch {
      return nil
    }
  }

  /// In a linked work tree or a submodule, `.git` is a file that names the git directory.
  private static func gitDirectory(behind entry: FilePath, files: FileSystem) throws -> FilePath? {
    switch try files.status(of: entry)?.kind {
    case .folder: return entry
    case .file:
      guard let text = try files.readText(entry), text.hasPrefix("gitdir: "), text.hasSuffix("\n") else { return nil }
      return entry.parent.appending(String(text.dropFirst("gitdir: ".count).dropLast())).resolved
    default: return nil
    }
  }
}
