import Platform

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

/// A stand-in for git that lets another process go first, just before one of the calls to it.
package struct Interferer {
  private let folder: Folder

  /// The work tree, with the stand-in on its PATH.
  package let workTree: Folder

  /// - Parameters:
  ///   - script: What the other process does. It runs no hooks, because they could wait for the process that it holds up.
  ///   - call: Counted from 1.
  package init(running script: String, in workTree: Folder, beforeCall call: Int) throws {
    let path = workTree.environment["PATH"] ?? ""
    guard let git = workTree.environment.locate("git") else { throw Folder.Failure(description: "git is missing") }
    folder = workTree["../interferer"]
    self.workTree = workTree.with(["PATH": "\(folder.path)/bin:\(path)"])

    let inherited = [
      "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_NOSYSTEM", "TZ", "LC_ALL", "PATH", "TRANSIT_NOW", "GIT_AUTHOR_DATE",
      "GIT_COMMITTER_DATE",
    ]
    let assignments = inherited.compactMap { name in workTree.environment[name].map { "\(name)='\($0)'" } }
    let withoutHooks = "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null GIT_EDITOR=true"
    try folder.write("calls", "")
    try folder.write("script", "cd '\(workTree.path)'\n\(script)\n")
    try FileSystem().remove(folder.path / "acted")
    try folder.write(
      "bin/git",
      """
      #!/bin/sh
      here='\(folder.path)'
      if [ ! -e "$here/acted" ]; then
        printf x >> "$here/calls"
        read -r calls < "$here/calls"
        if [ ${#calls} -ge \(call) ] && mkdir "$here/acted" 2>/dev/null; then
          env -i \(assignments.joined(separator: " ")) \(withoutHooks) sh "$here/script" </dev/null >"$here/log" 2>&1
        fi
      fi
      exec '\(git)' "$@"

      """, executable: true)
  }

  /// False if git was called fewer times than it would have taken.
  package func hasActed() throws -> Bool { try folder.has("acted") }
}
