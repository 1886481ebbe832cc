import Platform

/// Where a work tree's HEAD was at one moment. Work starts from one, and is applied only if HEAD is still there.
package struct HeadPosition: Equatable, Sendable {
  /// The full name of the branch. Nil if HEAD is detached.
  package let ref: String?
  /// Nil if the branch has no commit yet.
  package let commit: ObjectID?

  package var branch: String? { ref.map { String($0.trimmingPrefix("refs/heads/")) } }

  /// The same branch at another commit.
  func moved(to commit: ObjectID) -> HeadPosition { HeadPosition(ref: ref, commit: commit) }
}

/// Another process changed something that a piece of work was based on. That work has not been applied.
package struct Overtaken: Error {
  package init() {}
}

extension Repository {
  /// Where HEAD is now.
  package func position() throws -> HeadPosition {
    if let position = positionFromFiles() { return position }
    let symbolic = try attempt(["symbolic-ref", "--quiet", "HEAD"])
    let ref = symbolic.succeeded ? symbolic.line : nil
    return HeadPosition(ref: ref, commit: try tip(ofBranch: ref))
  }

  /// Asks git where a branch is, given its full name. Nil stands for a detached HEAD.
  func tip(ofBranch ref: String?) throws -> ObjectID? { try resolve(ref ?? "HEAD") }

  /// Throws `Overtaken` if HEAD has left `position`, or a merge, a rebase or the like has begun.
  package func requireUndisturbed(at position: HeadPosition) throws {
    guard try operationInProgress() == nil else { throw Overtaken() }
    guard try self.position() == position else { throw Overtaken() }
  }

  /// The commit that HEAD is at. Nil if its branch has none yet.
  package func head() throws -> ObjectID? { try position().commit }

  /// Where a ref that all work trees share points. Nil if there is no such ref.
  package func target(of ref: String) throws -> ObjectID? { try looseTarget(of: ref) ?? resolve(ref) }

  /// Nil unless HEAD is detached, or on a branch that can be read from git's files.
  private func positionFromFiles() -> HeadPosition? {
    guard let head = Self.onlyLine(in: gitDirectory / "HEAD") else { return nil }
    if let commit = ObjectID(head) { return HeadPosition(ref: nil, commit: commit) }
    guard head.hasPrefix("ref: refs/heads/") else { return nil }
    let ref = String(head.dropFirst("ref: ".count))
    guard let commit = looseTarget(of: ref) ?? packedTarget(of: ref) else { return nil }
    return HeadPosition(ref: ref, commit: commit)
  }

  /// Nil if the ref has a file of its own, which then says something else than a hash.
  private func packedTarget(of ref: String) -> ObjectID? {
    guard keepsRefsInFiles, (try? FileSystem().exists(commonDirectory.appending(ref))) == false else { return nil }
    return try? refs(named: [ref])[ref]
  }

  /// A loose ref is the truth wherever there is one, and reading it saves a process. Anything else is left to git.
  func looseTarget(of ref: String) -> ObjectID? {
    guard let line = Self.onlyLine(in: commonDirectory.appending(ref)) else { return nil }
    return ObjectID(line)
  }

  /// A file's text without its line end. Nil if it cannot be read, and git is then asked instead.
  private static func onlyLine(in file: FilePath) -> Substring? {
    guard let text = try? FileSystem().readText(file) else { return nil }
    return text.dropLast()
  }
}
