/// Something that another process does in a work tree while Transit is running there.
package enum Interference: CaseIterable, Sendable {
  case fetch, switchBranch, newBranch, commit, stage, stash, conflictingMerge

  /// Needs the branch `side`, which conflicts with the current one in `code.txt`, and `unreviewed` on the remote.
  ///
  /// Like any real process it can find the index locked, and then gives up.
  package var script: String {
    switch self {
    case .fetch: "git fetch -q origin; git fetch -q origin unreviewed"
    case .switchBranch: "git switch -q side"
    case .newBranch: "git switch -qc other"
    case .commit: "echo secret > agent.txt; git add -A && git commit -qm 'By the agent'"
    case .stage: "echo staged > staged.txt; git add staged.txt && echo unstaged > staged.txt"
    case .stash: "git stash -qu"
    case .conflictingMerge: "git merge -q side; [ ! -e .git/MERGE_HEAD ] || echo 'hand resolution' > code.txt"
    }
  }
}
