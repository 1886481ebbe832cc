import Platform
import UnicodeText

/// Every file from which git takes a repository's settings, or would if the file were there.
struct ConfigurationFiles {
  private(set) var all: [FilePath]

  /// Nil if they cannot all be known.
  init?(of repository: Repository, listing: Configuration.Listing) {
    let environment = repository.environment
    let origins = listing.settings.compactMap(\.file).map(repository.root.appending)
    guard environment["GIT_CONFIG"] == nil, let home = environment["HOME"].map({ FilePath($0) }) else { return nil }
    guard let system = Self.systemFiles(of: repository, listing: listing) else { return nil }
    all = system + origins + [repository.commonDirectory / "config", repository.gitDirectory / "config.worktree"]
    if let global = environment["GIT_CONFIG_GLOBAL"] {
      all.append(repository.root.appending(global))
    } else {
      let folder = environment["XDG_CONFIG_HOME"].flatMap { $0.isEmpty ? nil : FilePath($0) } ?? home / ".config"
      all += [home / ".gitconfig", folder / "git/config"]
    }

    // An include is listed even if its file is missing or its condition does not hold.
    for setting in listing.settings where setting.key.hasPrefix("include") && setting.key.hasSuffix(".path") {
      guard let target = setting.value, let file = Self.file(included: target, by: setting, home: home, in: repository)
      else { return nil }
      if setting.key.hasPrefix("includeif.onbranch:"), !repository.keepsRefsInFiles { return nil }
      all.append(file)
    }
    // What git has read must still be there as a file, and not be the likes of a pipe.
    let files = FileSystem()
    guard Set(origins).allSatisfy({ (try? files.status(of: $0.resolved))?.kind == .file }) else { return nil }
  }

  private static func file(
    included target: String, by setting: Configuration.Setting, home: FilePath, in repository: Repository
  )
    -> FilePath?
  {
    if target.hasPrefix("~/") { return home.resolved.appending(String(target.dropFirst(2))) }
    if target.hasPrefix("~") || target.hasPrefix("%(") { return nil }
    let folder = setting.file.map { repository.root.appending($0).parent.resolved } ?? repository.root
    return folder.appending(target)
  }

  /// Where the system's file is depends on how git was built. Asked for an editor's view of it, git names it.
  private static func systemFiles(of repository: Repository, listing: Configuration.Listing) -> [FilePath]? {
    let environment = repository.environment
    if environment["GIT_CONFIG_NOSYSTEM"].flatMap(Configuration.boolean) == true { return [] }
    if let named = environment["GIT_CONFIG_SYSTEM"] { return [repository.root.appending(named)] }
    if listing.settings.contains(where: { $0.scope == "system" }) { return [] }
    let result = try? repository.attempt(["config", "--system", "--edit"], setting: ["GIT_EDITOR": "echo"])
    guard let result, result.succeeded, result.line.hasPrefix("/") else { return nil }
    return [FilePath(result.line)]
  }
}
