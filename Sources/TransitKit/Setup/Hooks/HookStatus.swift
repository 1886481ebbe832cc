import Platform

/// Whether a hook runs Transit, and what the user has to do if Transit cannot see to that.
package struct HookStatus: Sendable {
  package enum State: String, Sendable {
    case installed, missing
    /// Transit must not touch the file, so the user has to add `hook.line` to it.
    case manual
  }

  package let hook: Hook
  package let state: State
  /// The file that has Transit's lines, or should get them.
  package let path: FilePath
  /// Why the hook is not installed, or what could undo or double an installation.
  package var note: String?
}
