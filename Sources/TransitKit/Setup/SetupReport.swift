/// What `init` or `link` did.
package struct SetupReport: Sendable {
  /// What became of a tracker that is, or was, on a branch of its own.
  package enum Move: Sendable {
    /// The branch is new, and so is the tracker.
    case started
    /// The tracker that was beside the code is on the branch now.
    case moved
    /// The branch was there already, and this work tree has got a pointer to it.
    case joined
    /// The clone uses the branch that a pointer names.
    case followed
    case movedBack
  }

  /// The root of the repository that holds the tasks.
  package let root: String
  /// Whether `.transit/` is new.
  package var isNew = false
  /// The project that was asked for, and whether it had to be added.
  package var project: (value: Project, isNew: Bool)?
  /// Empty if hooks were not wanted.
  package var hooks: [HookStatus] = []
  /// The remote whose counter was fetched.
  package var counterRemote: String?
  /// Whether `init` left the tracker without any project to add tasks to.
  package var lacksProjects = false
  package var move: Move?
  /// The tracker's own branch, or the one that it has just left.
  package var branch: String?
  /// Whether a closing commit on any branch of a linked repository closes its task.
  package var closesAtOnce = false
}
