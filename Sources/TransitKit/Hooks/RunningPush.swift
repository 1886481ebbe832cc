import Platform

/// The `git push` that runs the pre-push hook, as far as its command line tells.
///
/// git lists the refs on the hook's input, but that belongs to the user's own hook, which runs afterwards.
struct RunningPush {
  private let arguments: [Substring]

  init(environment: Environment) {
    let commands = OtherProcesses.commandsOfAncestors(environment: environment)
    let push = commands.first { FilePath(String($0[0])).name == "git" && $0.contains("push") }
    arguments = Array(push?.drop { $0 != "push" }.dropFirst() ?? [])
  }

  var isDryRun: Bool { arguments.contains("--dry-run") || arguments.contains("-n") }

  /// Whether it pushes this branch itself. It would then fail if the branch got there first.
  func includes(_ branch: String) -> Bool {
    arguments.contains { argument in
      let destination = argument.split(separator: ":").last?.trimmingPrefix("+").trimmingPrefix("refs/heads/")
      return ["--all", "--branches", "--mirror", "*", branch].contains(String(destination ?? ""))
    }
  }
}
