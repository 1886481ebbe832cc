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
  package func position() throws -> HeadPosition {
    let head = Self.line(in: gitDirectory / "HEAD") ?? ""
    if let commit = ObjectID(head) { return HeadPosition(ref: nil, commit: commit) }
    if head.hasPrefix("ref: refs/heads/") {
      let ref = String(head.dropFirst("ref: ".count))
      if let commit = looseTarget(of: ref) { return HeadPosition(ref: ref, commit: commit) }
    }
    let symbolic = try attempt(["symbolic-ref", "--quiet", "HEAD"])
    let ref = symbolic.succeeded ? symbolic.line : nil
    return HeadPosition(ref: ref, commit: try resolve(ref ?? "HEAD"))
  }

  /// Throws `Overtaken` if HEAD has left `position`, or a merge, a rebase or the like has begun.
  package func requireUndisturbed(at position: HeadPosition) throws {
    guard try operationInProgress() == nil, try self.position() == position else { throw Overtaken() }
  }

  /// The commit that HEAD is at. Nil if its branch has none yet.
  package func head() throws -> ObjectID? { try position().commit }

  /// Where a ref that all work trees share points. Nil if there is no such ref.
  package func target(of ref: String) throws -> ObjectID? { try looseTarget(of: ref) ?? resolve(ref) }

  /// A loose ref is the truth wherever there is one, and reading it saves a process. Anything else is left to git.
  private func looseTarget(of ref: String) -> ObjectID? {
    Self.line(in: commonDirectory.appending(ref)).flatMap { ObjectID($0) }
  }

  private static func line(in file: FilePath) -> String? {
    (try? FileSystem().readText(file)).map { String($0.dropLast()) }
  }
}
