/// What `init` or `link` did.
package struct SetupReport: Sendable {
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
}
