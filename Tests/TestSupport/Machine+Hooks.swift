extension Machine {
  /// Whether the git on the PATH runs hooks from its configuration, as 2.54 and later do.
  package static let gitRunsConfiguredHooks: Bool = {
    let settings = ["-c", "hook.probe.command=echo ran", "-c", "hook.probe.event=post-commit"]
    let result = try? Sandbox().repository().run(["git"] + settings + ["commit", "-q", "--allow-empty", "-m", "Probe"])
    return result?.errorText.contains("ran") == true
  }()
}
