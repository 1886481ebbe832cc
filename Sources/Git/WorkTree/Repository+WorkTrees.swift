import Platform
import UnicodeText

extension Repository {
  /// The other work trees of this clone, by path. Those whose folder has gone are left out.
  ///
  /// They are given this one's settings, which is enough for reading them.
  package func otherWorkTrees() throws -> [Repository] {
    var locations = try linkedWorkTrees()
    if commonDirectory.name == ".git", !configuration.isOn("core.bare") {
      locations.append(
        Location(root: commonDirectory.parent, gitDirectory: commonDirectory, commonDirectory: commonDirectory))
    }
    let others = locations.filter { $0.gitDirectory != gitDirectory }.sorted { $0.root < $1.root }
    return others.map { Repository(at: $0, configuration: configuration, environment: Self.unanchored(environment)) }
  }

  /// The clone's main work tree or, in a bare clone, the first of the others. Nil if this is the only one.
  package func mainOrOtherWorkTree() throws -> Repository? {
    let others = try otherWorkTrees()
    return others.first { $0.gitDirectory == commonDirectory } ?? others.first
  }

  /// Where HEAD is, given where the branches are. That saves asking git about a branch that is packed.
  package func position(among branches: [String: ObjectID]) throws -> HeadPosition {
    guard keepsRefsInFiles, let ref = try Self.referent(inFileAt: gitDirectory / "HEAD") else { return try position() }
    return HeadPosition(ref: ref, commit: branches[ref])
  }

  /// Each has a folder in `worktrees`. That and the work tree's `.git` file name each other.
  private func linkedWorkTrees() throws -> [Location] {
    let files = FileSystem()
    let folder = commonDirectory / "worktrees"
    return try files.entries(of: folder).filter { $0.kind == .folder }.compactMap { entry in
      let ownDirectory = folder.appending(entry.name)
      guard let pointerPath = try files.readText(ownDirectory / "gitdir")?.trimmed else { return nil }
      let pointer = ownDirectory.appending(pointerPath).resolved
      // Another user's work tree may be closed to this one.
      guard let text = try? files.readText(pointer)?.trimmed else { return nil }
      let target = pointer.parent.appending(String(text.trimmingPrefix("gitdir: "))).resolved
      guard target == ownDirectory.resolved else { return nil }
      return Location(root: pointer.parent, gitDirectory: ownDirectory, commonDirectory: commonDirectory)
    }
  }
}
