import Git

/// Makes a local branch from one that only a remote has.
///
/// `git switch --create` cannot be trusted with this, because it writes the files first and makes the branch after. If a
/// fetch comes in between, or the branch cannot be made, the files stay staged on a commit that they do not belong to.
struct FetchedBranch {
  let name: String
  /// The remote-tracking branch that it starts from.
  let upstream: String
  let repository: Repository
  let warn: @Sendable (String) -> Void

  /// Makes the branch and then runs `body`. If that fails, the branch is removed again.
  func create(then body: () throws -> Void) throws {
    try repository.run(["branch", "--quiet", "--no-track", "--", name, upstream])
    do {
      try trackUpstream()
      try body()
    } catch {
      remove()
      throw error
    }
  }

  /// git refuses this in a single-branch clone, where the branch is of use all the same.
  private func trackUpstream() throws {
    do {
      try repository.run(["branch", "--quiet", "--set-upstream-to=\(upstream)", "--", name])
    } catch let error as GitError {
      warn("\(name) has no upstream, so name the remote and the branch when you pull or push. \(error)")
    }
  }

  /// git keeps a branch that someone has checked out or committed to meanwhile.
  private func remove() {
    do {
      try repository.run(["branch", "--quiet", "--delete", "--", name])
    } catch {
      warn("The new branch \(name) stays. \(TransitError(wrapping: error).cause)")
    }
  }
}
