import Git
import TransitStore

extension Fold {
  /// Puts the new versions in the index and in a commit that takes the new one's place, in one step or not at all.
  ///
  /// - Returns: That commit, if one was needed.
  func replaceCommit() throws -> ObjectID? {
    guard changesCommit || !inIndex.isEmpty else { return nil }
    let objects = repository.openObjects()
    let staged = try inIndex.map { (entry: $0.entry, blob: try objects.write(Object(.blob, $0.bytes))) }
    let replacement = changesCommit ? try writeReplacement(in: objects) : commit.entry.id
    try repository.moveHead(from: commit.position, to: replacement, as: .amend, reason: commit.reflogMessage) { draft in
      try requireUnchanged(in: draft)
      try draft.replace(staged)
      if changesCommit, try repository.isPublished(commit.entry.id) {
        throw TransitError(.gitFailed, "It has been pushed or tagged already.", fix: "Run Transit's hook first.")
      }
    }
    guard changesCommit else { return nil }
    if let amended = commit.amended { tellOthers(that: amended, became: replacement) }
    return replacement
  }

  private func writeReplacement(in objects: any ObjectStore) throws -> ObjectID {
    let original = try CommitObject(commit.entry.id, in: objects)
    let blobs = try inCommit.mapValues { try objects.write(Object(.blob, $0)) }
    return try original.write(withTree: objects.tree(original.tree, replacing: blobs), in: objects, of: repository)
  }

  /// Throws `Overtaken` if someone has staged one of the files since it was read, or has changed or stashed it.
  ///
  /// The index is listed a second time here, because only the draft is the one that will be swapped in.
  private func requireUnchanged(in draft: Repository) throws {
    let entries = try draft.indexEntriesByPath(of: inIndex.map(\.entry.file.path))
    guard inIndex.allSatisfy({ entries[$0.entry.file.path] == [$0.entry] }) else { throw Overtaken() }
    guard try inWorkTree.allSatisfy({ try store.read($0.path)?.bytes == $0.contents }) else { throw Overtaken() }
  }

  /// After this hook git copies an amended commit's notes and runs post-rewrite, but with the hash that it made itself.
  private func tellOthers(that amended: ObjectID, became replacement: ObjectID) {
    do {
      try repository.copyNotes(along: [Rewrite(old: amended, new: replacement)], by: .amend)
      try repository.announce([Rewrite(old: commit.entry.id, new: replacement)], by: .amend)
    } catch {
      warn("Notes and post-rewrite did not follow the commit. \(TransitError(wrapping: error).cause)")
    }
  }
}
