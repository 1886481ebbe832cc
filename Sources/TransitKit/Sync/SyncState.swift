/// How this clone's tasks stand to the upstream's, as far as the last fetch knows.
package struct SyncState: Equatable, Sendable {
  package var isOn = true
  /// The likes of `origin/main`. Nil if the branch has none.
  package var upstream: String?
  /// Counts of task, project and comment files.
  package var uncommitted = 0
  package var unpushed = 0
  package var waiting = 0
  /// Files that git ignores or overlooks, and that no sync will send.
  package var hidden = 0

  package init() {}
}
