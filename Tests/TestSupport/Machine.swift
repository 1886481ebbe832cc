import Platform

/// What the machine has, for tests that say so and skip when it does not.
package enum Machine {
  package static func has(_ program: String) -> Bool { Environment.current.locate(program) != nil }

  package static let gitHasReftable = (try? Sandbox().repository(options: ["--ref-format=reftable"])) != nil

  /// Whether `script` is util-linux's, which these tests use to give a command a terminal.
  package static let hasScript: Bool = {
    let result = try? Subprocess(["script", "--version"], environment: .current).run()
    return result?.succeeded == true
  }()

  /// Whether the git on the PATH runs hooks from its configuration, as 2.54 and later do.
  package static let gitRunsConfiguredHooks: Bool = {
    let settings = ["-c", "hook.probe.command=echo ran", "-c", "hook.probe.event=post-commit"]
    let result = try? Sandbox().repository().run(["git"] + settings + ["commit", "-q", "--allow-empty", "-m", "Probe"])
    return result?.errorText.contains("ran") == true
  }()
}
