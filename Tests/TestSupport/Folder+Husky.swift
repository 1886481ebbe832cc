extension Folder {
  /// Does what husky 9's install does: writes scripts in an ignored `.husky/_`, which run the user's own in `.husky`.
  package func installHusky() throws {
    try write(".husky/_/.gitignore", "*")
    let runUsersHook = """
      own="$(dirname "$(dirname "$0")")/$(basename "$0")"
      [ -f "$own" ] || exit 0
      sh -e "$own"
      exit $?
      """
    try write(".husky/_/h", runUsersHook)
    for hook in ["pre-commit", "post-commit", "pre-push", "post-merge"] {
      try write(".husky/_/\(hook)", "#!/usr/bin/env sh\n. \"$(dirname \"$0\")/h\"", executable: true)
    }
    try git("config", "core.hooksPath", ".husky/_")
  }
}
