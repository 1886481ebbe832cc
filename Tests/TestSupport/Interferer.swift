import Platform

/// A stand-in for git that lets another process go first, just before one of the calls to it.
package struct Interferer {
  private let folder: Folder

  /// The work tree, with the stand-in on its PATH.
  package let workTree: Folder

  /// - Parameters:
  ///   - script: What the other process does. It runs no hooks, which could wait for the process that it holds up.
  ///   - call: Counted from 1.
  package init(running script: String, in workTree: Folder, beforeCall call: Int) throws {
    let path = workTree.environment["PATH"] ?? ""
    guard let git = workTree.environment.locate("git") else { throw Folder.Failure(description: "git is missing") }
    folder = workTree["../interferer"]
    self.workTree = workTree.with(["PATH": "\(folder.path)/bin:\(path)"])

    try folder.write("calls", "")
    try folder.write("script", "cd '\(workTree.path)'\n\(script)\n")
    try FileSystem().remove(folder.path / "acted")
    // Each call adds one character to the file `calls`. Only one call can make the folder `acted`.
    try folder.write(
      "bin/git",
      """
      #!/bin/sh
      here='\(folder.path)'
      if [ ! -e "$here/acted" ]; then
        printf x >> "$here/calls"
        read -r calls < "$here/calls"
        if [ ${#calls} -ge \(call) ] && mkdir "$here/acted" 2>/dev/null; then
          env -i \(Self.scriptVariables(in: workTree)) sh "$here/script" </dev/null >"$here/log" 2>&1
        fi
      fi
      exec '\(git)' "$@"

      """, executable: true)
  }

  /// False if git was called fewer times than it would have taken.
  package func hasActed() throws -> Bool { try folder.has("acted") }

  /// The other process's environment as shell assignments. It has none of what Transit sets for its own calls to git.
  private static func scriptVariables(in workTree: Folder) -> String {
    let inherited = [
      "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_NOSYSTEM", "TZ", "LC_ALL", "PATH", "TRANSIT_NOW", "GIT_AUTHOR_DATE",
      "GIT_COMMITTER_DATE",
    ]
    var assignments = [
      "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.hooksPath", "GIT_CONFIG_VALUE_0=/dev/null", "GIT_EDITOR=true",
    ]
    for name in inherited {
      guard let value = workTree.environment[name] else { continue }
      assignments.append("\(name)='\(value)'")
    }
    return assignments.joined(separator: " ")
  }
}
