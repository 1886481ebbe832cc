/// How far a sync goes.
package struct SyncOptions: Sendable {
  /// Commits, and leaves the remote alone.
  package var isLocal = false
  /// Pushes even if that publishes commits to files outside `.transit/`.
  package var pushesAll = false
  /// Pushes to this branch of the remote, for a pull request, and not to the upstream.
  package var destination: String?
  /// Whether git may ask for a password.
  package var mayPrompt = false
  /// Nobody asked for this sync, so it stands back if anything but `.transit/` would move.
  package var isUnasked = false

  package init() {}
}
